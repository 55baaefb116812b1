<?xml version="1.0" encoding="utf-8"?>
<abapGit version="v1.0.0">
 <asx:abap xmlns:asx="http://www.sap.com/abapxml" version="1.0">
  <asx:values>
   <PROGDIR><SUBC>1</SUBC><FIXPT>X</FIXPT><UCCHECK>X</UCCHECK></PROGDIR>
   <TPOOL>
    <item><ID>R</ID><ENTRY>List orders with their totals</ENTRY></item>
    <item><ID>I</ID><KEY>001</KEY><ENTRY>Orders</ENTRY><LENGTH>20</LENGTH></item>
    <item><ID>S</ID><KEY>P_STATUS</KEY><ENTRY>Status</ENTRY></item>
    <item><ID>S</ID><KEY>S_CUST</KEY><ENTRY>Customer</ENTRY></item>
   </TPOOL>
  </asx:values>
 </asx:abap>
</abapGit>
