=== fields keeps each field once, in the order asked for
source=t_people | where id = 1 | fields team, *a*y, id, tea*
---
team | address.city | address.country | salary | id
core | Leeds        | GB              | 7200.5 | 1

=== a bare star leaves objects whole
source=t_people | where id = 4 | fields id, address | fields *
---
id | address
4  | {"city":"Leeds","country":"GB"}

=== fields removes by name and by pattern
source=t_orders | head 1 | fields - p*, quantity
---
item     | order_id
keyboard | 101

=== a removed member leaves its object
source=t_people | where id > 4 | fields id, address | fields - address.city
---
id | address
5  | {"country":"NG"}
6  | null

=== table, KEEP and DROP
FROM t_orders | table order_id item price | KEEP item, price | DROP price | LIMIT 1
---
item
keyboard

=== a pattern that matches nothing is refused
source=t_orders | fields zz*
@error no field matches 'zz\*'

=== removing everything is refused
source=t_orders | fields - *
@error removes every field

=== removing an unknown field is refused
source=t_orders | fields - prise
@error did you mean 'price'

=== a removed field is gone
source=t_orders | fields - price | where price > 1
@error dropped or renamed

=== eval uses what it has just computed, and replaces in place
source=t_orders | where order_id = 102 | fields quantity, item | eval quantity = quantity * 2, next = quantity + 1
---
quantity | item  | next
8        | cable | 9

=== fieldformat joins text with dots
source=t_orders | where order_id = 102 | fieldformat label = "x".quantity." each" | fields label
---
label
x4 each

=== rename takes patterns, members and metadata
source=t_people | where id = 2 | rename a*e as A*E, address.city as city, _index as origin | fields AgE, ActivE, city, origin
---
AgE | ActivE | city  | origin
28  | true   | Ghent | t_people

=== rename replaces a field of that name
source=t_orders | head 1 | fields order_id, item, price | rename price as order_id
---
item     | order_id
keyboard | 80.5

=== renaming an unknown field removes the target and warns
source=t_orders | head 1 | fields item, price | rename cost as price
@warning no field 'cost'
---
item
keyboard

=== rename needs as many stars on both sides
source=t_orders | rename p* as q
@error equally many

=== fillnull with one value
source=t_people | where id >= 5 | fillnull with 0 in age, salary | fields age, salary
---
age | salary
0   | 5900
52  | 0

=== fillnull with a value for each field
source=t_people | where id = 6 | fillnull using team = name, joined = '2000-01-01', address.city = '?' | fields team, joined, address.city
---
team | joined              | address.city
Fumi | 2000-01-01 00:00:00 | ?

=== fillnull of every field keeps arrays
source=t_people | where id = 1 or id = 6 | fields team, skills | fillnull value='none'
---
team | skills
core | ["java","sql"]
none | none

=== fillnull refuses a value of another type
source=t_people | fillnull value=0 age team
@error 'team' is keyword, so it cannot be filled with integer

=== index fields_loose
@mappings {"dynamic": false}
@fields {"id": "long", "size": "integer"}
{"id": 1, "size": 5, "code": "200", "more": {"zone": "a"}}
{"id": 2, "code": "oops"}

=== INSIST keeps a mapped type, and reads the rest as text
FROM fields_loose | INSIST size, code, more.zone | KEEP size, code, more.zone
---
size:integer | code:keyword | more.zone
5            | "200"        | a
null         | oops         | null

=== INSIST casts, and warns of what it cannot
FROM fields_loose | INSIST code::LONG | KEEP code
@warning code
---
code:long
200
null

=== INSIST brings back a dropped field
FROM fields_loose | KEEP id | INSIST size | WHERE size == 5
---
id | size
1  | 5

=== INSIST needs documents
FROM fields_loose | STATS n = COUNT(*) | INSIST code
@error INSIST needs the documents

=== a field's own name is no pattern
source=t_orders | stats count(*), count(price), max(quantity*2) | rename `count(*)` as n | fields - `max(quantity*2)`
---
n | count(price)
7 | 6

=== fractions in the query are added as they are written
makeresults | eval rate = 0.07 | where rate between .06 - 0.01 and .06 + 0.01 | eval same = 0.1 * 3 = 0.3 | fields same
---
same
true

=== rename finds the members of an object by a pattern
source=t_people | where id = 1 | rename address.* as home_* | fields home*
---
home_city | home_country
Leeds     | GB

=== a member that is given a new value leaves its object, and the cluster still filters on the others
source=t_people | eval address.city = '***' | where address.country = 'BE' | fields address, address.city
@sends "address.country":"BE"
---
address          | address.city
{"country":"BE"} | ***

=== so does one that is rewritten
source=t_people | head 1 | fields address | rex field=address.city mode=sed "s/./x/g"
---
address          | address.city
{"country":"GB"} | xxxxx

=== a renamed member leaves its object
source=t_people | head 1 | fields address | rename address.city as town
---
address          | town
{"country":"GB"} | Leeds

=== a later assignment of the same eval no longer sees the old member
source=t_people | head 1 | eval address.city = '***', copy = address | fields copy
---
copy
{"country":"GB"}
