@AccessControl.authorizationCheck: #NOT_REQUIRED
@EndUserText.label: 'Revenue by customer'
define view entity ZDEMO_C_Revenue
  as select from ZDEMO_I_Order as SalesOrder
    inner join   zdemo_item    as Item on Item.order_id = SalesOrder.OrderId
{
  key SalesOrder.CustomerId,
  key SalesOrder.Currency,
      // TODO: subtract quantity discounts
      sum( Item.quantity * Item.unit_price ) as Revenue
}
where
  SalesOrder.Status <> 'N'
group by
  SalesOrder.CustomerId,
  SalesOrder.Currency
