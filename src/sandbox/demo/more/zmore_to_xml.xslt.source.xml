<?sap.transform simple?>
<tt:transform xmlns:tt="http://www.sap.com/transformation-templates">
  <tt:root name="STOCK"/>
  <tt:template>
    <stock>
      <tt:value ref="STOCK.QUANTITY"/>
    </stock>
  </tt:template>
</tt:transform>
