=== an inner join
SELECT p.name, o.item FROM t_people p JOIN t_orders o ON p.id = o.person_id AND o.quantity > 1 ORDER BY o.order_id
@ordered
---
name:text | item:keyword
Ada       | cable
Bram      | monitor
Chloé     | cable

=== a left join's condition does not drop rows
SELECT p.id, o.order_id FROM t_people p LEFT JOIN t_orders o ON p.id = o.person_id AND p.team = 'web' ORDER BY 1, 2
@ordered
---
id:long | order_id:long
1       | null
2       | null
3       | 104
3       | 105
4       | null
5       | null
6       | null

=== a right join
SELECT o.order_id FROM t_people p RIGHT OUTER JOIN t_orders o ON p.id = o.person_id WHERE p.id IS NULL
---
order_id:long
106
107

=== a full join
SELECT COUNT(*), COUNT(p.id), COUNT(o.order_id) FROM t_people p FULL JOIN t_orders o ON p.id = o.person_id
---
COUNT(*):long | COUNT(p.id):long | COUNT(o.order_id):long
10            | 8                | 7

=== a cross join, with the word or without a condition
SELECT COUNT(*) FROM t_people CROSS JOIN t_orders JOIN t_people other
---
COUNT(*):long
252

=== semi and anti joins
SELECT id FROM t_people p LEFT SEMI JOIN t_orders o ON id = o.person_id LEFT ANTI JOIN t_orders c ON id = c.person_id AND c.item = 'cable'
---
id:long
2

=== an alias tells apart columns of one name
SELECT e.name, m.name, m.team FROM t_people e JOIN t_people m ON e.manager = m.id WHERE e.id > 3
---
e.name:text | m.name:text | team:keyword
Dev         | Chloé       | web
Emeka       | Ada         | core

=== a name that both sides have is ambiguous
SELECT name FROM t_people e JOIN t_people m ON e.manager = m.id
@error 'name' is ambiguous.*e.name or m.name

=== USING shows the key once, from either side
SELECT * FROM (VALUES (1, 'a'), (2, 'b')) l (k, x) FULL JOIN (VALUES (2, 'c'), (3, 'd')) r (k, y) USING (k) ORDER BY k
@ordered
---
k:integer | x:keyword | y:keyword
1         | a         | null
2         | b         | c
3         | null      | d

=== each side keeps its own key after USING
SELECT k, l.*, r.k FROM (VALUES (1, 'a')) l (k, x) RIGHT JOIN (VALUES (3, 'd')) r (k, y) USING (k)
---
k:integer | l.k:integer | x:keyword | r.k:integer
3         | null        | null      | 3

=== USING needs the field on both sides
SELECT 1 FROM t_people JOIN t_orders USING (id)
@error unknown field 'id'

=== natural joins chain
SELECT * FROM (VALUES (1, 'a')) a (k, x) NATURAL JOIN (VALUES (1, 'b'), (2, 'c')) b (k, y) NATURAL JOIN (VALUES (1, 'b', 9)) c (k, y, z)
---
k:integer | y:keyword | x:keyword | z:integer
1         | b         | a         | 9

=== brackets group joins
SELECT p.id, m.name FROM t_people p LEFT JOIN (t_people m JOIN t_orders o ON m.id = o.person_id AND o.quantity = 10) ON p.manager = m.id WHERE p.id IN (2, 4)
---
id:long | name:text
2       | null
4       | Chloé

=== commas join on the conditions in WHERE
SELECT m.name, SUM(o.quantity) AS n FROM t_orders o, t_people m, t_people e WHERE o.person_id = e.id AND e.manager = m.id GROUP BY m.name
---
name:text | n:long
Ada       | 13

=== a comma with no condition is refused
SELECT * FROM t_events, t_people
@error UNION ALL.*CROSS JOIN

=== a condition on one side does not join
SELECT 1 FROM t_people p, t_orders o, t_events e WHERE p.id = o.person_id AND e.status = 500
@error UNION ALL

=== a comma before a subquery needs no condition
SELECT name FROM t_people, (SELECT MAX(age) AS oldest FROM t_people) m ORDER BY oldest - age NULLS LAST LIMIT 1
@ordered
---
name:text
Fumi

=== a join across clusters
SELECT l.id, r.id, r._cluster FROM t_events l JOIN eu:t_events r ON l.status = r.status AND l.service = r.service
---
l.id:long | r.id:long | _cluster:keyword
1         | 11        | eu
7         | 11        | eu

=== a metadata column must name its side
SELECT _id FROM t_people p JOIN t_orders o ON p.id = o.person_id
@error write p._id or o._id
