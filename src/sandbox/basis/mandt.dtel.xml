<?xml version="1.0" encoding="utf-8"?>
<abapGit version="v1.0.0">
 <asx:abap xmlns:asx="http://www.sap.com/abapxml" version="1.0">
  <asx:values>
   <DD04V><DATATYPE>CLNT</DATATYPE><LENG>000003</LENG><DDTEXT>Client</DDTEXT><SCRTEXT_M>Client</SCRTEXT_M></DD04V>
  </asx:values>
 </asx:abap>
</abapGit>
