# Windows over arrays.

=== gathering aggregates take every element
source=t_people | where id < 3 | sort id | streamstats list(skills) as l, values(skills) as v, take(skills, 1) as t, take(skills, 0) as none | fields l, v, t, none
---
l                     | v                     | t        | none
["java","sql"]        | ["java","sql"]        | ["java"] | []
["java","sql","rust"] | ["java","rust","sql"] | ["java"] | []

=== elements come in the window's order
SELECT id, STRING_AGG(skills, '+') OVER (ORDER BY id DESC) AS s FROM t_people WHERE id < 3
---
id | s
1  | rust+java+sql
2  | rust

=== last takes a filter
SELECT id, LAST(skills) FILTER (WHERE id <> 2) OVER (ORDER BY id) AS s FROM t_people WHERE id < 3
---
id | s
1  | ["java","sql"]
2  | ["java","sql"]

=== a window function takes no filter
SELECT LAG(id) FILTER (WHERE id <> 2) OVER (ORDER BY id) FROM t_people
@error takes no DISTINCT, FILTER
