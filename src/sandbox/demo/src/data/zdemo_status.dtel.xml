<?xml version="1.0" encoding="utf-8"?>
<abapGit version="v1.0.0">
 <asx:abap xmlns:asx="http://www.sap.com/abapxml" version="1.0">
  <asx:values>
   <DD04V>
    <DOMNAME>ZDEMO_STATUS</DOMNAME>
    <DDTEXT>Order status</DDTEXT>
    <REPTEXT>Status</REPTEXT>
    <SCRTEXT_S>Status</SCRTEXT_S>
    <SCRTEXT_M>Order status</SCRTEXT_M>
    <SCRTEXT_L>Status of the order</SCRTEXT_L>
    <REFKIND>D</REFKIND>
   </DD04V>
  </asx:values>
 </asx:abap>
</abapGit>
