<?xml version="1.0" encoding="utf-8"?>
<abapGit version="v1.0.0">
 <asx:abap xmlns:asx="http://www.sap.com/abapxml" version="1.0">
  <asx:values>
   <T100A><STEXT>Sales order messages</STEXT></T100A>
   <T100>
    <T100><MSGNR>001</MSGNR><TEXT>Order &amp;1 does not exist</TEXT></T100>
    <T100><MSGNR>002</MSGNR><TEXT>Order &amp;1 has no items</TEXT></T100>
    <T100><MSGNR>003</MSGNR><TEXT>Order &amp;1 is no longer new</TEXT></T100>
    <T100><MSGNR>004</MSGNR><TEXT>No orders match the selection</TEXT></T100>
   </T100>
  </asx:values>
 </asx:abap>
</abapGit>
