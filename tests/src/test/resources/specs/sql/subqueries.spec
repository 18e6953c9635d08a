=== IN and NOT IN follow the logic of nulls
SELECT id, id IN (SELECT person_id FROM t_orders) AS a, id NOT IN (SELECT person_id FROM t_orders WHERE person_id > 0) AS b FROM t_people WHERE id IN (3, 4)
---
id:long | a:boolean | b:boolean
3       | true      | false
4       | null      | true

=== IN compares rows
SELECT order_id FROM t_orders WHERE (item, quantity) IN (SELECT item, MAX(quantity) FROM t_orders WHERE item < 'e' GROUP BY item)
---
order_id:long
104
106

=== ANY and ALL are IN and NOT IN
SELECT id FROM t_people WHERE id = ANY (SELECT manager FROM t_people) AND id <> ALL (SELECT 1)
---
id:long
3

=== a correlated EXISTS
SELECT name FROM t_people p WHERE NOT EXISTS (SELECT * FROM t_orders o WHERE o.person_id = p.id)
---
name:text
Dev
Emeka
Fumi

=== a correlated count of nothing is 0
SELECT id, (SELECT COUNT(*) FROM t_orders WHERE person_id = id) AS n FROM t_people WHERE id > 2
---
id:long | n:long
3       | 2
4       | 0
5       | 0
6       | 0

=== a correlated subquery on the same index
SELECT name FROM t_people p WHERE salary > (SELECT AVG(salary) FROM t_people WHERE team = p.team)
---
name:text
Ada
Chloé

=== a correlated subquery with an order and a limit
SELECT id, (SELECT item FROM t_orders WHERE person_id = p.id ORDER BY quantity DESC LIMIT 1) AS most FROM t_people p WHERE id < 5
@ordered
---
id:long | most:keyword
1       | cable
2       | monitor
3       | cable
4       | null

=== a subquery sees two levels out
SELECT name FROM t_people m WHERE EXISTS (SELECT 1 FROM t_people e WHERE e.manager = m.id
  AND EXISTS (SELECT 1 FROM t_orders WHERE person_id = e.id AND quantity > m.id))
---
name:text
Ada

=== a subquery can select an outer field
SELECT (SELECT p.name) AS again, (SELECT MAX(x) FROM (SELECT p.id AS x UNION ALL SELECT 2) u) AS larger FROM t_people p WHERE id IN (1, 3)
---
again:text | larger:long
Ada        | 2
Chloé      | 3

=== a subquery in HAVING sees the group's key
SELECT team, COUNT(*) FROM t_people p GROUP BY team HAVING COUNT(*) = (SELECT COUNT(*) FROM t_people WHERE team = p.team AND active)
---
team:keyword | COUNT(*):long
core         | 2
ops          | 1

=== a scalar subquery gives one row at most
SELECT (SELECT id FROM t_people)
@error more than one row

=== a scalar subquery gives one column
SELECT (SELECT id, name FROM t_people)
@error gives 2 columns

=== a subquery in FROM keeps its limit
SELECT id FROM (SELECT id, age FROM t_people ORDER BY id LIMIT 3) first WHERE age > 30
@ordered
---
id:long
1
3

=== a subquery in FROM hides what it does not select
SELECT age FROM (SELECT id FROM t_people) p
@error unknown field 'age'

=== entries of WITH build on one another and can be used twice
WITH spent (who, total) AS (SELECT person_id, SUM(quantity * price) FROM t_orders GROUP BY 1),
  known AS (SELECT name, total FROM spent JOIN t_people ON id = who)
  SELECT a.name, b.name FROM known a JOIN known b ON a.total > b.total WHERE b.total > (SELECT MIN(total) FROM known)
---
a.name:text | b.name:text
Bram        | Ada

=== an entry of WITH hides an index, but not from itself
WITH t_people AS (SELECT id FROM t_people WHERE id > 4) SELECT COUNT(*) FROM t_people
---
COUNT(*):long
2

=== an inner WITH hides an outer one
WITH a AS (SELECT 1 AS n), b AS (SELECT n FROM a) SELECT * FROM (WITH a AS (SELECT 2 AS n) SELECT a.n AS x, b.n AS y FROM a, b) c
---
x:integer | y:integer
2         | 1

=== WITH defines a name once
WITH a AS (SELECT 1), a AS (SELECT 2) SELECT * FROM a
@error defines 'a' twice

=== an alias cannot name too many columns
WITH a (x, y) AS (SELECT 1) SELECT * FROM a
@error names 2 columns, but has 1

=== UNION ALL keeps each branch's rows in turn
(SELECT id FROM t_people ORDER BY id DESC LIMIT 2) UNION ALL SELECT 1.5 UNION ALL SELECT 6
@ordered
---
id:double
6.0
5.0
1.5
6.0

=== UNION drops repeats, and takes its names from the first branch
SELECT service AS s FROM t_events UNION SELECT service FROM eu:t_events ORDER BY s DESC LIMIT 3
@ordered
---
s:keyword
web
db
api

=== INTERSECT binds tighter than EXCEPT
SELECT person_id FROM t_orders EXCEPT SELECT id FROM t_people INTERSECT SELECT manager FROM t_people ORDER BY 1
@ordered
---
person_id:long
null
2
9

=== INTERSECT ALL counts repeats, and nulls match
VALUES (1), (1), (1), (NULL) INTERSECT ALL VALUES (1), (1), (NULL), (2)
---
column1:integer
null
1
1

=== EXCEPT ALL counts repeats
VALUES (1), (1), (1), (2) EXCEPT ALL VALUES (1), (2)
---
column1:integer
1
1

=== branches have equally many columns
SELECT id FROM t_people UNION SELECT 1, 2
@error 1 and 2 columns

=== ANY and ALL follow the logic of nulls, and of no rows
SELECT x, x > ALL (VALUES (1), (2)) AS a, x > ALL (VALUES (2), (NULL)) AS b, x < ANY (VALUES (3), (NULL)) AS c,
  x = ALL (VALUES (2), (2)) AS d, x >= ALL (SELECT 1 WHERE false) AS e FROM (VALUES (2), (3), (NULL)) t (x)
---
x    | a     | b     | c    | d     | e
2    | false | false | true | true  | true
3    | true  | null  | null | false | true
null | null  | null  | null | null  | true

=== ALL compares an aggregate with a subquery
SELECT item FROM t_orders GROUP BY item HAVING COUNT(*) >= ALL (SELECT COUNT(*) FROM t_orders GROUP BY item)
---
item
cable

=== ALL can be correlated
SELECT name FROM t_people p WHERE id < 5 AND age >= ALL (SELECT age FROM t_people WHERE team = p.team)
---
name
Ada
Chloé

=== a union of constants is one table
SELECT 1 AS n, 'a' AS word UNION SELECT 2.5, NULL UNION SELECT 1, 'a'
@explains 3 constant rows
---
n:double | word
1.0      | a
2.5      | null

=== a subquery can aggregate its own copies of an outer field
SELECT id, (SELECT MAX(x) FROM (SELECT p.age AS x FROM t_orders) t) AS age FROM t_people p WHERE 3 > ANY (SELECT p.id FROM t_orders)
---
id | age
1  | 36
2  | 28

=== a total that nothing reads is still one row of a correlated union
SELECT (SELECT COUNT(*) FROM (SELECT COUNT(*) FROM t_orders WHERE p.id = 1 UNION ALL SELECT 1) t) AS n FROM t_people p WHERE id < 3
---
n
2
2
