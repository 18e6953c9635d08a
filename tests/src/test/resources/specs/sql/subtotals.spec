# ROLLUP, CUBE and GROUPING SETS.

=== a rollup adds subtotals and a total, which GROUPING tells from null keys
SELECT team, active, COUNT(*) AS n, GROUPING(team, active) AS level FROM t_people WHERE id > 2 GROUP BY ROLLUP (team, active)
---
team | active | n | level
null | null   | 4 | 3
null | null   | 1 | 1
null | false  | 1 | 0
ops  | null   | 1 | 1
ops  | true   | 1 | 0
web  | null   | 2 | 1
web  | false  | 1 | 0
web  | true   | 1 | 0

=== a cube has every choice of keys
SELECT active, COUNT(DISTINCT age) AS ages FROM t_people GROUP BY CUBE (team, active) HAVING GROUPING(team) = 1
---
active | ages
null   | 4
false  | 2
true   | 2

=== a total counts a row with an array once
SELECT skills, COUNT(*) AS n FROM t_people WHERE team = 'core' GROUP BY GROUPING SETS ((skills), ())
---
skills | n
null   | 2
java   | 1
rust   | 1
sql    | 1

=== no rows still have a total
SELECT UPPER(team) AS k, COUNT(*) AS n FROM t_people WHERE id > 99 GROUP BY k WITH ROLLUP
---
k    | n
null | 0

=== GROUPING takes only keys
SELECT GROUPING(age) FROM t_people GROUP BY ROLLUP (team)
@error age.*neither grouped

=== a cube of many keys is refused
SELECT 1 FROM t_people GROUP BY CUBE (id, name, team, age, salary, active, joined, bio, manager)
@error more than 256 grouping sets

=== a subtotal leaves out a constant key too
SELECT 'staff' AS kind, COUNT(*) AS n FROM t_people GROUP BY ROLLUP (kind)
---
kind  | n
null  | 6
staff | 6
