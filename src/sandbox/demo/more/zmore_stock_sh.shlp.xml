<?xml version="1.0" encoding="utf-8"?>
<abapGit version="v1.0.0" serializer="LCL_OBJECT_SHLP" serializer_version="v1.0.0">
 <asx:abap xmlns:asx="http://www.sap.com/abapxml" version="1.0">
  <asx:values>
   <DD30V>
    <SHLPNAME>ZMORE_STOCK_SH</SHLPNAME>
    <DDLANGUAGE>E</DDLANGUAGE>
    <ISSIMPLE>X</ISSIMPLE>
    <SELMETHOD>ZMORE_STOCK</SELMETHOD>
    <SELMTYPE>T</SELMTYPE>
    <DIALOGTYPE>D</DIALOGTYPE>
    <DDTEXT>Products with stock</DDTEXT>
   </DD30V>
   <DD32P_TABLE>
    <DD32P>
     <SHLPNAME>ZMORE_STOCK_SH</SHLPNAME>
     <FIELDNAME>PRODUCT</FIELDNAME>
     <FLPOSITION>0001</FLPOSITION>
     <ROLLNAME>CHAR18</ROLLNAME>
     <SHLPINPUT>X</SHLPINPUT>
     <SHLPOUTPUT>X</SHLPOUTPUT>
     <SHLPSELPOS>01</SHLPSELPOS>
     <SHLPLISPOS>01</SHLPLISPOS>
     <DATATYPE>CHAR</DATATYPE>
     <LENG>000018</LENG>
    </DD32P>
   </DD32P_TABLE>
  </asx:values>
 </asx:abap>
</abapGit>
