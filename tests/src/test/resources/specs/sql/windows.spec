=== ranking
SELECT id, ROW_NUMBER() OVER (ORDER BY age, id) AS n, RANK() OVER (ORDER BY age) AS r, DENSE_RANK() OVER (ORDER BY age) AS d FROM t_people ORDER BY id
@ordered
---
id:long | n:long | r:long | d:long
1       | 4      | 4      | 3
2       | 2      | 2      | 2
3       | 5      | 5      | 4
4       | 3      | 2      | 2
5       | 1      | 1      | 1
6       | 6      | 6      | 5

=== the default frame ends with the row's peers
SELECT id, COUNT(*) OVER (ORDER BY age NULLS LAST) AS so_far, SUM(age) OVER (PARTITION BY team) AS in_team FROM t_people ORDER BY id
@ordered
---
id:long | so_far:long | in_team:long
1       | 3           | 64
2       | 2           | 64
3       | 4           | 69
4       | 2           | 69
5       | 6           | null
6       | 5           | 52

=== frames of rows, ranges and groups
SELECT order_id, SUM(quantity) OVER (ORDER BY order_id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING) AS near,
  COUNT(*) OVER (ORDER BY quantity RANGE BETWEEN CURRENT ROW AND 2 FOLLOWING) AS close,
  COUNT(*) OVER (ORDER BY item GROUPS 1 PRECEDING) AS peers FROM t_orders ORDER BY 1
@ordered
---
order_id:long | near:long | close:long | peers:long
101           | 5         | 5          | 3
102           | 7         | 1          | 3
103           | 16        | 3          | 3
104           | 13        | 1          | 3
105           | 12        | 5          | 3
106           | 5         | 5          | 4
107           | 4         | 2          | 3

=== a named window can be built on
SELECT id, COUNT(*) OVER w AS n, RANK() OVER (w ORDER BY id DESC) AS r FROM t_people WHERE id < 5 WINDOW w AS (PARTITION BY team) ORDER BY id
@ordered
---
id:long | n:long | r:long
1       | 2      | 2
2       | 2      | 1
3       | 2      | 2
4       | 2      | 1

=== windows see the groups, their aliases too
SELECT item, SUM(quantity) AS n, SUM(SUM(quantity)) OVER () AS total, RANK() OVER (ORDER BY n DESC) AS r FROM t_orders GROUP BY item HAVING COUNT(*) > 1 ORDER BY r
@ordered
---
item:keyword | n:long | total:long | r:long
cable        | 17     | 19         | 1
keyboard     | 2      | 19         | 2

=== QUALIFY filters on a window
SELECT team, name FROM t_people QUALIFY ROW_NUMBER() OVER (PARTITION BY team ORDER BY age DESC) = 1 ORDER BY team
@ordered
---
team:keyword | name:text
null         | Fumi
core         | Ada
ops          | Emeka
web          | Chloé

=== QUALIFY takes an alias, and comes before the limit
SELECT order_id, RANK() OVER (ORDER BY quantity DESC) AS r FROM t_orders QUALIFY r > 1 ORDER BY r LIMIT 2
@ordered
---
order_id:long | r:long
102           | 2
107           | 3

=== a window cannot stand in WHERE
SELECT RANK() OVER (ORDER BY age) AS r FROM t_people WHERE r = 1
@error window function cannot stand here

=== a window over groups cannot use other fields
SELECT team, RANK() OVER (ORDER BY age) FROM t_people GROUP BY team
@error 'age' is neither grouped

=== with no ORDER BY, rows come as the window sees them
SELECT id, RANK() OVER (PARTITION BY active ORDER BY id DESC) AS r FROM t_people LIMIT 3
@ordered
---
id | r
6  | 1
3  | 2
5  | 1

=== IGNORE NULLS, inside or after the brackets
SELECT id, LAG(age) IGNORE NULLS OVER w AS a, LAG(age) OVER w AS b, LAST_VALUE(salary IGNORE NULLS) OVER w AS c FROM t_people
WINDOW w AS (ORDER BY id) QUALIFY id > 4
---
id | a  | b    | c
5  | 28 | 28   | 5900.0
6  | 28 | null | 5900.0
