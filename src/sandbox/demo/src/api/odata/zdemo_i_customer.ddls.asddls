@AccessControl.authorizationCheck: #NOT_REQUIRED
@EndUserText.label: 'Customer'
define view entity ZDEMO_I_Customer
  as select from zdemo_customer
{
  key customer_id  as CustomerId,
      name         as Name,
      city         as City,
      country      as Country,
      credit_limit as CreditLimit
}
