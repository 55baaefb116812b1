DATA customer_id TYPE zdemo_order-customer_id.

SELECT-OPTIONS s_cust FOR customer_id.
PARAMETERS p_status TYPE zdemo_status DEFAULT 'N'.
