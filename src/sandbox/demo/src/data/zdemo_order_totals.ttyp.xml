<?xml version="1.0" encoding="utf-8"?>
<abapGit version="v1.0.0">
 <asx:abap xmlns:asx="http://www.sap.com/abapxml" version="1.0">
  <asx:values>
   <DD40V><ROWTYPE>ZDEMO_ORDER_TOTAL</ROWTYPE><ACCESSMODE>T</ACCESSMODE><DDTEXT>Totals of orders</DDTEXT></DD40V>
  </asx:values>
 </asx:abap>
</abapGit>
