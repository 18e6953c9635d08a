# transpose, xyseries, addtotals and addcoltotals.

=== transpose turns rows into columns of text
source=t_people | sort - id | fields name, age, skills | head 2 from 3 | transpose 3 column_name=field
@ordered
---
field  | row 1                        | row 2        | row 3
name   | Chloé                        | Bram         | null
age    | "41"                         | "28"         | null
skills | "[\"css\",\"js\",\"sql\"]" | "[\"rust\"]" | null

=== transpose of no rows still lists the fields
source=t_people | where id < 0 | fields id | transpose 1
---
column | row 1
id     | null

=== xyseries makes a column of each listed value
source=t_events | stats count() as n by service, status | xyseries service status in ("200", "404") n
@ordered
---
service | n: 200 | n: 404
null    | null   | null
api     | 2      | null
db      | null   | null
web     | 1      | 1

=== xyseries takes a separator and several data fields
source=t_events | where id = 1 | xyseries sep="-" service host in ("a1") bytes, status
---
service | bytes-a1 | status-a1
api     | 512      | 200

=== xyseries refuses a format that repeats a name
source=t_events | xyseries format="$VAL$" service host in ("a1") bytes, status
@error two columns would be named 'a1'

=== addtotals adds up each row's numbers
source=t_orders | where person_id = 3 | fields item, quantity, price | addtotals
---
item     | quantity | price | Total
cable    | 10       | 2.0   | 12.0
keyboard | 1        | null  | null

=== addtotals with col=true appends a labelled row
source=t_orders | where person_id = 1 | sort - order_id | fields order_id, item, quantity
  | addtotals quantity, item col=true fieldname=units label=all labelfield=note
@ordered
---
order_id | item     | quantity | units | note
102      | cable    | 4        | 4     | null
101      | keyboard | 1        | 1     | null
null     | null     | 5        | null  | all

=== addcoltotals sums every page
source=t_numbers | fields label, n, digit | addcoltotals d*, n labelfield=label | where label = 'Total'
@page-size 100
---
label | n      | digit
Total | 499500 | 4500

=== the total of no rows is null
source=t_orders | where order_id < 0 | fields item, price | addtotals row=false col=true labelfield=item
---
item  | price
Total | null
