=== groups come in the order of their keys
SELECT team, COUNT(*), COUNT(age), SUM(salary) FROM t_people GROUP BY team
@ordered
@sends "groups":{"terms"
---
team:keyword | COUNT(*):long | COUNT(age):long | SUM(salary):double
null         | 1             | 1               | null
core         | 2             | 2               | 12300.5
ops          | 1             | 0               | 5900.0
web          | 2             | 2               | 11200.25

=== GROUP BY takes ordinals and aliases
SELECT age / 10 AS decade, active, COUNT(*) AS n FROM t_people WHERE age > 0 GROUP BY decade, 2
---
decade:integer | active:boolean | n:long
2              | true           | 2
3              | true           | 1
4              | false          | 1
5              | false          | 1

=== in GROUP BY an alias hides a field
SELECT age / 20 AS age, COUNT(*) FROM t_people WHERE age > 0 GROUP BY age
---
age:integer | COUNT(*):long
1           | 3
2           | 2

=== an aggregate's alias does not hide the field from GROUP BY
SELECT MAX(age) AS age FROM t_people WHERE age < 40 GROUP BY age
---
age:integer
28
36

=== a key is found inside a larger expression, however it is qualified
SELECT (p.age + 1) * 2 AS x, MIN(name) FROM t_people p WHERE age < 40 GROUP BY age + 1
---
x:long | MIN(name):text
58     | Bram
74     | Ada

=== a key need not be selected
SELECT COUNT(*) FROM t_orders GROUP BY item ORDER BY item
@ordered
---
COUNT(*):long
3
1
2
1

=== a key can be a subquery
SELECT (SELECT team FROM t_people WHERE id = person_id) AS team, COUNT(*) FROM t_orders GROUP BY 1
---
team:keyword | COUNT(*):long
null         | 2
core         | 3
web          | 2

=== an ungrouped field is refused
SELECT name, COUNT(*) FROM t_people GROUP BY team
@error 'name' is neither grouped nor aggregated

=== an ungrouped field is refused in ORDER BY
SELECT team FROM t_people GROUP BY team ORDER BY address.city
@error neither grouped nor aggregated

=== an aggregate is no key
SELECT COUNT(*) AS n FROM t_people GROUP BY 1
@error aggregate, which cannot stand here

=== an aggregate's alias cannot stand in WHERE
SELECT COUNT(*) AS n FROM t_people WHERE n > 1
@error aggregate, which cannot stand here

=== an aggregate's alias cannot stand in another aggregate
SELECT COUNT(*) AS n FROM t_people GROUP BY team HAVING MAX(n) > 1
@error aggregate, which cannot stand here

=== in HAVING an alias hides a field, except inside an aggregate
SELECT item, SUM(quantity) AS quantity FROM t_orders GROUP BY item HAVING quantity > 1 AND MAX(quantity) = 1
---
item:keyword | quantity:long
keyboard     | 2

=== HAVING and ORDER BY can have aggregates of their own
SELECT team FROM t_people GROUP BY team HAVING COUNT(*) > 1 ORDER BY MAX(age) DESC
@ordered
---
team:keyword
web
core

=== HAVING without GROUP BY makes one group
SELECT 'many' AS answer FROM t_people HAVING SUM(age) > 100
---
answer:keyword
many

=== HAVING can drop that one group
SELECT COUNT(*) FROM t_people HAVING (COUNT(1) > 100)
---
COUNT(*):long

=== HAVING with no aggregate filters rows
SELECT id * 2 AS twice FROM t_people HAVING twice > 10
---
twice:long
12

=== aggregates over no rows
SELECT COUNT(*), SUM(age), MAX(name) FROM t_people WHERE id < 0
---
COUNT(*):long | SUM(age):long | MAX(name):text
0             | null          | null

=== FILTER and DISTINCT
SELECT COUNT(*) FILTER (WHERE active) AS a, COUNT(DISTINCT age) AS b, COUNT(DISTINCT team) FILTER (WHERE age < 30) AS c FROM t_people
---
a:long | b:long | c:long
4      | 4      | 2

=== DISTINCT counts the combinations that have no null
SELECT COUNT(DISTINCT team, age) AS a, COUNT(DISTINCT team, active) AS b FROM t_people
---
a | b
4 | 4

=== a combination keeps its values apart
SELECT COUNT(DISTINCT a, b) AS n FROM (VALUES ('a,b', 'c'), ('a', 'b,c'), ('a","b', 'c'), ('a', 'b","c')) t (a, b)
---
n
4

=== each aggregate can have an order of its own
SELECT STRING_AGG(name, '/' ORDER BY age DESC, id) AS a, GROUP_CONCAT(id ORDER BY name DESC SEPARATOR ' ') AS b,
  LISTAGG(id, '') WITHIN GROUP (ORDER BY salary) AS c, LAST(name ORDER BY joined) AS d FROM t_people
---
a                             | b             | c        | d
Fumi/Chloé/Ada/Bram/Dev/Emeka | "6 5 4 3 2 1" | "642531" | Dev

=== the cluster finds the first row in an aggregate's order
SELECT digit, FIRST(n ORDER BY hundred DESC, n) AS n FROM t_numbers WHERE digit < 2 GROUP BY digit
@explains order by hundred desc, n
---
digit | n
0     | 900
1     | 901

=== distinct values sort by their type, and elements one by one
SELECT STRING_AGG(DISTINCT id * 3 ORDER BY id * 3 DESC) AS a, ARRAY_AGG(skills ORDER BY skills) AS b FROM t_people WHERE id IN (1, 2, 4)
---
a        | b
"12,6,3" | ["java","js","rust","sql"]

=== distinct values have no other order
SELECT ARRAY_AGG(DISTINCT team ORDER BY age) FROM t_people
@error only be ordered by its own value

=== percentiles WITHIN GROUP
SELECT PERCENTILE_CONT(0.625) WITHIN GROUP (ORDER BY age) AS a, PERCENTILE_DISC(0.4) WITHIN GROUP (ORDER BY age) AS b,
  PERCENTILE_DISC(0.5) WITHIN GROUP (ORDER BY team) AS c FROM t_people
---
a:double | b:integer | c
38.5     | 28        | ops

=== a subquery that is a key is found inside a larger expression
SELECT 1 + (SELECT age FROM t_people WHERE id = person_id) AS next, COUNT(*) AS n FROM t_orders WHERE person_id < 3
GROUP BY (SELECT age FROM t_people WHERE id = person_id)
---
next | n
29   | 1
37   | 2

=== ALL groups by the columns with no aggregate
SELECT 'staff' AS kind, active, COUNT(*) AS n, age / 100 AS century FROM t_people WHERE age > 0 GROUP BY ALL
---
kind  | active | n | century
staff | false  | 2 | 0
staff | true   | 3 | 0

=== MAX of one value is an aggregate, even in WHERE
SELECT id FROM t_people WHERE age = MAX(age)
@error aggregate, which cannot stand here

=== MAX of two values is not
SELECT SUM(MAX(id, 5)) AS n FROM t_people
---
n
31
