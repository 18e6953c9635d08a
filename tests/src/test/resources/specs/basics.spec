# One of each kind of case, in both languages.

=== a filter and a sort
source=t_people | where age < 40 | sort - age, name | fields name, age
@ordered
---
name | age:integer
Ada  | 36
Bram | 28
Dev  | 28

=== groups are counted in the cluster
SELECT item, COUNT(*) AS n FROM t_orders GROUP BY item
@sends "aggs"
---
item     | n
cable    | 3
desk     | 1
keyboard | 2
monitor  | 1

=== errors by cluster
source=t_events, eu:t_events | where status >= 500 | stats count() as errors by _cluster
---
errors | _cluster
2      | (local)
2      | eu

=== small pages over three clusters give each document once
source=t_numbers, eu:t_numbers, old:t_numbers | fields _cluster, n
@page-size 170
@rows 3000
@distinct

=== a misspelt field gets a suggestion
source=t_events | where stauts = 500
@error stauts.*status

=== a pipe with no command after it does nothing
source=t_people | | where id in [source=t_orders | fields person_id |] | stats count() |
---
count()
3

=== || between a comparison and a condition is not taken for joined text
source=t_people | where team = 'web' || isnull(age)
@error joins text.*write OR

=== the outcome of a comparison can be compared with true or false
source=t_people | where age > 40 = true | stats count()
---
count()
2
