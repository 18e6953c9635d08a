=== a query without FROM gives one row, named as written
SELECT 1 + 2, (9 - 1) % 3, "It's" AS q, 'a''b' AS s, NULL, {d '2020-07-07'}
---
1 + 2:long | (9 - 1) % 3:long | q:keyword | s:keyword | NULL:undefined | {d '2020-07-07'}:date
3          | 2                | It's      | a'b       | null           | 2020-07-07

=== a query without FROM can be filtered
SELECT 1 AS n WHERE 1 = 2
---
n:integer

=== a star needs a FROM clause
SELECT *
@error needs a FROM clause

=== a dash joins a name if a field is called so
SELECT a-b, a - b, b-a FROM (VALUES (5, 3, 'dashed')) t (a, b, `a-b`) WHERE a-b = 'dashed'
---
a-b:keyword | a - b:long | b-a:long
dashed      | 2          | -2

=== a column loses its table's alias and keeps its object's path
SELECT p.name, p.address.city, address.country, `p`.`age`, ABS(p.age) FROM t_people AS p WHERE p.id = 1
---
name:text | address.city:keyword | address.country:keyword | age:integer | ABS(p.age):integer
Ada       | Leeds                | GB                      | 36          | 36

=== an index's name qualifies its fields
SELECT t_orders.item FROM t_orders WHERE t_orders.order_id = 101
---
item:keyword
keyboard

=== stars mix with other columns
SELECT 0 AS zero, o.*, item FROM t_orders o WHERE order_id = 101
---
zero:integer | item:keyword   | order_id:long | person_id:long | placed:timestamp    | price:double | quantity:integer | item:keyword
0            | keyboard       | 101           | 1              | 2026-01-02 09:00:00 | 80.5         | 1                | keyboard

=== an object's star gives its members
SELECT address.* FROM t_people WHERE id = 2
---
city:keyword | country:keyword
Ghent        | BE

=== a star of nothing is refused
SELECT q.* FROM t_people p
@error 'q' is neither a table

=== metadata stays outside the star
SELECT _index, _cluster, o._id FROM t_orders o WHERE order_id = 101
---
_index:keyword | _cluster:keyword | _id:keyword
t_orders       | (local)          | 0

=== an alias can stand in WHERE
SELECT order_id, quantity * price AS total FROM t_orders WHERE total > 100 ORDER BY total
@ordered
---
order_id:long | total:double
106           | 350.0
103           | 420.0

=== in WHERE a field hides an alias
SELECT -age AS age FROM t_people WHERE age > 50
---
age:long
-52

=== an alias can use another
SELECT age + 1 AS a, a * 2 AS b FROM t_people WHERE b = 74
---
a:long | b:long
37     | 74

=== aliases that use each other are unknown fields
SELECT b + 1 AS a, a + 1 AS b FROM t_people
@error unknown field

=== a random alias is not drawn twice
SELECT rand() AS r FROM t_people WHERE r < 0.5
@error another random value

=== in ORDER BY an alias hides a field
SELECT -id AS id FROM t_people ORDER BY id LIMIT 2
@ordered
---
id:long
-6
-5

=== ORDER BY takes ordinals, and fields that are not selected
SELECT name, age FROM t_people ORDER BY 2 DESC, salary LIMIT 4
@ordered
---
name:text | age:integer
Fumi      | 52
Chloé     | 41
Ada       | 36
Dev       | 28

=== nulls go first unless told
SELECT id FROM t_people ORDER BY team NULLS LAST, age DESC NULLS FIRST
@ordered
---
id:long
1
2
5
3
4
6

=== an ordinal past the list is refused
SELECT name FROM t_people ORDER BY 2
@error no column 2

=== ORDER BY refuses a name that the list has twice
SELECT id AS x, age AS x FROM t_people ORDER BY x
@error 'x' is ambiguous

=== a limit and an order are sent to the cluster
SELECT n AS m FROM t_numbers ORDER BY m DESC LIMIT 2 OFFSET 1
@sends "size":3
@ordered
---
m:long
998
997

=== LIMIT takes the offset first
SELECT id FROM t_people ORDER BY id LIMIT 4, 5
@ordered
---
id:long
5
6

=== OFFSET and FETCH
SELECT id FROM t_people ORDER BY id OFFSET 1 ROW FETCH NEXT 2 ROWS ONLY
@ordered
---
id:long
2
3

=== a limit can be a parameter
SELECT id FROM t_people ORDER BY id LIMIT $n
@param n=1
@ordered
---
id:long
1

=== a parameter that is no count is refused
SELECT id FROM t_people LIMIT $n
@param n=-1
@error whole number

=== DISTINCT gives its rows in the order of their values
SELECT DISTINCT team, active FROM t_people
@ordered
---
team:keyword | active:boolean
null         | false
core         | true
ops          | true
web          | false
web          | true

=== DISTINCT sorts by expressions over what is selected
SELECT DISTINCT p.age FROM t_people p WHERE age > 30 ORDER BY -p.age
@ordered
---
age:integer
52
41
36

=== DISTINCT cannot sort by anything else
SELECT DISTINCT team FROM t_people ORDER BY age
@error only use what is selected

=== VALUES unifies each column's type
VALUES (1, 'a'), (2.5, NULL), (1 + 2, 'c')
@ordered
---
column1:double | column2:keyword
1.0            | a
2.5            | null
3.0            | c

=== VALUES takes column names from its alias
SELECT v.word FROM (VALUES (2, 'b'), (1, 'a')) AS v (n, word) ORDER BY n
@ordered
---
word:keyword
a
b

=== rows of VALUES are equally long
VALUES (1, 2), (3)
@error has 1 values, but the first has 2

=== comments of all three kinds
# one
  SELECT /* two */ 5--3 AS n -- three
---
n:long
8

=== SQL as a BI tool writes it
SELECT `t0`.`team` AS `team`, SUM(`t0`.`X_measure__0`) AS `sum_salary_ok`, SUM(1) AS `cnt`
  FROM (SELECT `p`.`team` AS `team`, CAST(`p`.`salary` AS DOUBLE) AS `X_measure__0`
  FROM (SELECT * FROM `t_people` `t_people`) `p` WHERE ((NOT (`p`.`team` IS NULL)) AND (1 = 1))) `t0`
  GROUP BY 1 HAVING (COUNT(1) > 0) ORDER BY 2 DESC LIMIT 1000
@ordered
---
team:keyword | sum_salary_ok:double | cnt:long
core         | 12300.5              | 2
web          | 11200.25             | 2
ops          | 5900.0               | 1

=== a BI tool asks for the columns alone
SELECT * FROM (SELECT id, name FROM t_people) `T` WHERE (0 = 1)
---
id:long | name:text

=== vectorSearch needs a plugin
SELECT * FROM vectorSearch(table='t_people', field='v', vector='[1]', option='k=1') AS v
@error k-NN plugin

=== DUAL is one row, and an interval can be one string
SELECT TIMESTAMP '2026-01-31 10:00:00' + INTERVAL '2 days' AS later FROM DUAL
---
later
2026-02-02 10:00:00

=== the alias of a lenient cast can be used again
SELECT EXTRACT_FROM_SOURCE('age')::long AS years FROM t_people WHERE years > 50
---
years
52

=== a random value is drawn once, however often it is tested
SELECT COUNT(CASE floor(rand() * 2) WHEN 0 THEN 'a' WHEN 1 THEN 'b' END) AS n FROM t_numbers WHERE floor(rand() * 2) IN (0, 1)
---
n
1000

=== tests of tests do not multiply
SELECT id FROM t_people WHERE ((((((((((((active IN (id > 0, id > 1, id > 2, id > 3)) IN (id > 0, id > 1, id > 2, id > 3))
  IN (id > 0, id > 1, id > 2, id > 3)) IN (id > 0, id > 1, id > 2, id > 3)) IN (id > 0, id > 1, id > 2, id > 3))
  IN (id > 0, id > 1, id > 2, id > 3)) IN (id > 0, id > 1, id > 2, id > 3)) IN (id > 0, id > 1, id > 2, id > 3))
  IN (id > 0, id > 1, id > 2, id > 3)) IN (id > 0, id > 1, id > 2, id > 3)) IN (id > 0, id > 1, id > 2, id > 3)) IN (id > 0, id > 1))
@rows 5

=== ESCAPE applies to a computed pattern, and nothing contains null
SELECT 'Ada%' LIKE CONCAT(name, '!%') ESCAPE '!' AS a, 'null' CONTAINS NULL AS b FROM t_people WHERE id = 1
---
a    | b
true | null

=== a short cast takes a size
SELECT 1.236::decimal(5, 2) AS n
---
n:decimal
1.24

=== a type's name is read to its end
SELECT CAST(1 AS int unsigned)
@error unknown type 'int unsigned'

=== text without its quotes is pointed out
SELECT id FROM t_people WHERE team = core
@error write 'core' with the quotes

=== a value that does not convert is counted once in a list
SELECT id FROM t_people WHERE name::long IN (1, 2, 3)
@rows 0
@warning \b6 values

=== a member's name alone leads to its path
SELECT city FROM t_people
@error did you mean 'address.city'

=== times are not subtracted as numbers
SELECT MAX(joined) - MIN(joined) FROM t_people
@error timestampdiff

=== an interval needs no space, and a timestamp no capitals
SELECT TIMESTAMP '2026-01-05t10:00:00z' + INTERVAL '15m' AS t
---
t
2026-01-05 10:15:00

=== only = takes ANY of an array
SELECT id FROM t_people WHERE 'sql' < ANY (skills)
@error ANY takes a subquery
