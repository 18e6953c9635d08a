# expand, mvexpand, flatten, mvcombine, nomv and foreach.

=== index multivalue_carts
@fields {"id": "long", "sizes": "long", "json": "keyword", "lines": {"type": "nested", "properties": {"sku": {"type": "keyword"}, "n": {"type": "long"}}}}
{"id": 1, "sizes": [3, 4], "json": "[1, \"2\"]", "lines": [{"sku": "a", "n": 1}, {"sku": "b", "n": 2}]}
{"id": 2, "sizes": 5, "json": "oops", "lines": []}
{"id": 3}

=== expand keeps a row with no elements
source=multivalue_carts | expand lines as line | fields id, line.sku, line.n
@ordered
---
id | line.sku | line.n
1  | a        | 1
1  | b        | 2
2  | null     | null
3  | null     | null

=== mvexpand drops a row with no nested objects
source=multivalue_carts | mvexpand lines | where lines.n > 1 or id > 1 | fields id, lines.sku
---
id | lines.sku
1  | b

=== mvexpand takes the first values of a plain field
source=t_people | where id > 2 | mvexpand skills limit=2 | fields id, skills
@ordered
---
id | skills
3  | css
3  | js
4  | js
5  | null
6  | null

=== mvexpand needs its field
source=t_people | mvexpand skill
@error unknown field 'skill'

=== flatten adds an object's members
source=t_people | where id in (1, 6) | fields id, address | flatten address | flatten address as (c, k) | fields - address
---
id | city  | country | c     | k
1  | Leeds | GB      | Leeds | GB
6  | null  | null    | null  | null

=== flatten follows expand
source=multivalue_carts | where id = 1 | expand lines | flatten lines | fields n, sku
---
n | sku
1 | a
2 | b

=== flatten needs a name for each member
source=t_people | flatten address as (c)
@error city, country

=== flatten needs an object
source=t_people | flatten age
@error needs an object

=== mvcombine gathers values in row order, without nulls
source=t_people | sort - id | fields age, team | mvcombine age
@ordered
---
age     | team
[52]    | null
[28,36] | core
null    | ops
[28,41] | web

=== mvcombine flattens arrays
source=t_people | where team = 'core' | fields skills | mvcombine skills
---
skills
["java","sql","rust"]

=== mvcombine of no rows gives none
source=t_people | where id < 0 | fields age | mvcombine age
@rows 0

=== nomv joins values with line breaks
source=multivalue_carts | nomv sizes | fields sizes
---
sizes
"3\n4"
"5"
""

=== foreach repeats over fields
source=t_orders | where order_id = 101
  | foreach *_id [eval <<MATCHSTR>> = <<FIELD>> + 1, name_<<MATCHSEG1>> = 'is <<FIELD>>']
  | foreach fieldstr=F quantity [eval <<F>> = F * 3] | fields order, person, name_order, quantity
---
order | person | name_order  | quantity
102   | 2      | is order_id | 3

=== foreach accumulates over elements, each assignment seeing the one before
source=multivalue_carts | eval total = 0, trail = ''
  | foreach mode=multivalue itemstr=size sizes [eval total = total + size * 0.5 + <<ITER>> * id, trail = trail + cast(total as string) + ';']
  | fields id, total, trail
---
id | total | trail
1  | 4.5   | 1.5;4.5;
2  | 2.5   | 2.5;
3  | 0.0   | ""

=== foreach reads a JSON array from a field
source=multivalue_carts | eval total = 0 | foreach mode=json_array json [eval total = total + <<ITEM>>] | fields id, total
---
id | total
1  | 3.0
2  | 0.0
3  | 0.0

=== foreach finds the array by itself
makeresults | eval words = array('a', 'b'), all = '' | foreach mode=auto_collections iterstr=i [eval all = concat(all, <<ITEM>>, cast(i as string))]
  | fields all
---
all
a0b1

=== foreach refuses a mixed JSON array
makeresults | eval t = 0 | foreach json_array(1, 'a') [eval t = t + 1]
@error all strings or all numbers

=== foreach reaches the members of an element
source=multivalue_carts | where id = 1 | eval units = 0 | foreach mode=multivalue lines [eval units = units + <<ITEM>>.n] | fields units
---
units
3

=== foreach sees the elements of a field that was appended or computed
source=multivalue_carts | where id = 1 | append [source=multivalue_carts | where id = 2] | eval n = 0
  | foreach mode=multivalue sizes [eval n = n + 1] | fields id, n
---
id | n
1  | 2
2  | 1
