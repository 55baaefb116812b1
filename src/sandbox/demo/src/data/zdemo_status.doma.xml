<?xml version="1.0" encoding="utf-8"?>
<abapGit version="v1.0.0">
 <asx:abap xmlns:asx="http://www.sap.com/abapxml" version="1.0">
  <asx:values>
   <DD01V><DATATYPE>CHAR</DATATYPE><LENG>000001</LENG>
    <OUTPUTLEN>000001</OUTPUTLEN><DDTEXT>Order status</DDTEXT></DD01V>
   <DD07V_TAB>
    <DD07V><DOMVALUE_L>N</DOMVALUE_L><DDTEXT>New</DDTEXT></DD07V>
    <DD07V><DOMVALUE_L>R</DOMVALUE_L><DDTEXT>Released</DDTEXT></DD07V>
    <DD07V><DOMVALUE_L>S</DOMVALUE_L><DDTEXT>Shipped</DDTEXT></DD07V>
   </DD07V_TAB>
  </asx:values>
 </asx:abap>
</abapGit>
