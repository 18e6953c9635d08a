# Spellings that reporting tools take from other databases.

=== TOP applies after ORDER BY
SELECT TOP 2 id FROM t_people ORDER BY id DESC
@ordered
---
id
6
5

=== in a union TOP limits its own side
SELECT TOP (1) id FROM t_people UNION ALL SELECT TOP 2 order_id FROM t_orders
@rows 3

=== DIV and MOD are operators, and still names
SELECT 7.5 DIV 2 div, -7 DIV 2 * 2 AS bucket, 7 MOD 4 mod
---
div:long | bucket | mod
3        | -6     | 3

=== conversions of ODBC, MySQL and SQL Server
SELECT {fn CONVERT(7, SQL_VARCHAR)} AS a, CONVERT('8', SIGNED) AS b, TRY_CAST('x' AS long) AS c, TRIM('-' FROM '-a-') AS d
---
a   | b | c    | d
"7" | 8 | null | a

=== rows compare column by column
SELECT COUNT(ALL age) AS n FROM t_people WHERE (team, age) <> ('web', 28)
---
n
4

=== a subscript counts from 0, or back from -1
SELECT skills[0] AS a, skills[-1] AS z, skills[2] AS c FROM t_people WHERE id IN (1, 4)
---
a    | z   | c
java | sql | null
js   | js  | null

=== a frame can reach back by an interval
SELECT id, COUNT(*) OVER (ORDER BY @timestamp RANGE INTERVAL 1 HOUR PRECEDING) AS n FROM t_events WHERE id > 3
---
id | n
4  | 1
5  | 2
6  | 1
7  | 1
8  | 2

=== a frame cannot reach back by months
SELECT COUNT(*) OVER (ORDER BY @timestamp RANGE INTERVAL 1 MONTH PRECEDING) FROM t_events
@error fixed length

=== an aggregate of the outer query's fields belongs to that query
SELECT team, (SELECT COUNT(*) FROM t_orders WHERE person_id <= MAX(p.id)) AS orders FROM t_people p WHERE id < 5 GROUP BY team
---
team | orders
core | 3
web  | 5

=== a name in double quotes is not compared as a string
SELECT id FROM t_people WHERE LOWER("team") = 'core'
@error write `team` for the column

=== an alias in double quotes does not leave the rows unsorted
SELECT team, COUNT(*) AS "total" FROM t_people GROUP BY team ORDER BY "total" DESC
@error double quotes make "total" a string

=== a name in double quotes is not aggregated as a string
SELECT COUNT(DISTINCT "team") FROM t_people
@error double quotes make "team" a string

=== a label in double quotes that spells a field gets a warning
SELECT "age" AS measure, MAX(age) AS value FROM t_people
@warning double quotes make "age" a string
---
measure | value
age     | 52

=== double quotes make any other string
SELECT "x" AS label, "name" || id AS tag FROM t_people WHERE team <> "name" AND id = 1 AND match("bio", "planner")
@needs pushdown
@no-warnings
---
label | tag
x     | name1

=== a number of rows from a parameter must be whole
SELECT id FROM t_people LIMIT $n
@param n=1.5
@error whole number
