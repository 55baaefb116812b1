<?xml version="1.0" encoding="utf-8"?>
<abapGit version="v1.0.0">
 <asx:abap xmlns:asx="http://www.sap.com/abapxml" version="1.0">
  <asx:values>
   <AREAT>Sales order functions</AREAT>
   <FUNCTIONS>
    <item><FUNCNAME>Z_DEMO_ORDER_RELEASE</FUNCNAME><SHORT_TEXT>Release an order</SHORT_TEXT></item>
    <item><FUNCNAME>Z_DEMO_ORDER_TOTAL</FUNCNAME><REMOTE_CALL>R</REMOTE_CALL><SHORT_TEXT>Total of an order</SHORT_TEXT></item>
   </FUNCTIONS>
  </asx:values>
 </asx:abap>
</abapGit>
