@ordered

=== append matches fields by name and widens their types
source=t_orders | head 1 | fields item, quantity | append [source=t_orders | stats avg(order_id) as quantity, count() as n]
---
item     | quantity:double | n
keyboard | 1               | null
null     | 104             | 7

=== appended documents tell where they came from
source=t_events | append [source=eu:t_events] | stats count() as n by _cluster
---
n | _cluster
8 | (local)
3 | eu

=== appendpipe works on the rows so far
source=t_orders | stats sum(quantity) as n by item | sort - n | head 2 | appendpipe [stats sum(n) as n | eval item = 'both'] | appendpipe [stats count() as n]
---
n  | item
17 | cable
2  | keyboard
19 | both
3  | null

=== appendcol reads the source again, and pads the shorter side
source=t_orders item=desk | fields item | appendcol [sort - quantity | head 2 | fields item, quantity]
---
item | quantity
desk | 10
null | 4

=== appendcol overrides where it has a row
source=t_orders | head 2 | fields quantity | appendcol override=true [stats max(quantity) as quantity]
---
quantity
10
4

=== multisearch puts events newest first
multisearch [source=t_events | where status >= 500] [source=eu:t_events | where status >= 500] | fields id
---
id
13
12
5
2

=== union begins a query, and keeps repeats
union t_orders, [source=t_orders | head 2] | stats count() as n
---
n
9

=== union follows rows, with text as the last resort
source=t_orders | head 1 | fields item | union maxout=2 [source=t_people | eval item = id | fields item]
---
item:keyword
keyboard
"1"

=== union needs two inputs
union t_orders
@error at least two

=== makeresults gives rows with the present time
makeresults count=3 | where @timestamp > '2020-01-01' | stats count() as n
---
n
3

=== a negative count gives no rows
makeresults count=-1
@rows 0

=== makeresults types JSON
makeresults format=json data='[{"a": 1, "b": true, "c": {"x": 1}}, {"a": 2.5, "d": null}]' | fields - @timestamp
---
a:double | b:boolean | c:keyword   | d
1        | true      | "{\"x\":1}" | null
2.5      | null      | null        | null

=== makeresults reads CSV with types and quotes
makeresults format=csv data='name, age:int
  "Lee, ""Al""", 35
  Kim,'
---
name:keyword  | age:integer
"Lee, \"Al\"" | 35
Kim           | null

=== a cell of the wrong type is refused
makeresults format=csv data='age:int
  old'
@error cannot convert 'old' to integer in the column 'age'

=== data needs a format
makeresults data='[]'
@error format and data go together

=== each appended part keeps its own order, sorted or not
source=t_people | where id < 3 | eval k = name
  | append [source=t_people | where id < 3 | sort - name | eval k = name]
  | append [source=t_people | where id = 1 | mvexpand skills | eval k = skills]
  | streamstats count() as n | fields n, k
@ordered
---
n | k
1 | Ada
2 | Bram
3 | Bram
4 | Ada
5 | java
6 | sql
