@AccessControl.authorizationCheck: #CHECK
@EndUserText.label: 'Sales order'
@Metadata.allowExtensions: true
define root view entity ZDEMO_I_Order
  as select from zdemo_order
  association [1..1] to ZDEMO_I_Customer as _Customer on $projection.CustomerId = _Customer.CustomerId
{
  key order_id    as OrderId,
      customer_id as CustomerId,
      status      as Status,
      ordered_on  as OrderedOn,
      currency    as Currency,

      _Customer
}
