=== picking and gathering pass over nulls
source=t_events | stats first(status) as f, last(bytes) as l, take(status, 2) as t, list(bytes) as a, values(host) as v by service
@ordered
---
f    | l    | t         | a                       | v           | service
301  | 128  | [301]     | ["128"]                 | ["w2"]      | null
200  | 700  | [200,500] | ["512","64","64","700"] | ["a1","a2"] | api
null | 0    | []        | ["0"]                   | ["d1"]      | db
200  | 2048 | [200,404] | ["2048"]                | ["w1"]      | web

=== first and last follow a sort, and earliest and latest the time
source=t_events | sort - latency | stats first(id) as f, last(latency) as l, earliest(id) as e, latest(service) as z
---
f | l   | e | z
5 | 3.0 | 1 | api

=== of no rows
source=t_events | where id < 0 | stats first(id) as f, list(id) as l, var_pop(id) as v, earliest(id) as e, avg(@timestamp) as a
---
f    | l  | v    | e    | a
null | [] | null | null | null

=== list has no cap
source=t_numbers | stats list(n) as l | eval c = array_length(l) | fields c
---
c
1000

=== fields with arrays
source=t_people | stats first(skills) as f, values(skills) as v
---
f              | v
["java","sql"] | ["css","java","js","rust","sql"]

=== as running values
source=t_events | where id >= 5 | streamstats first(status) as f, last(status) as l, list(status) as a, latest(status) as z, stddev_samp(bytes) as s | fields id, f, l, a, z, s
@ordered
---
id | f   | l   | a                   | z   | s
5  | 503 | 503 | ["503"]             | 503 | null
6  | 503 | 503 | ["503"]             | 503 | ~45.25
7  | 503 | 200 | ["503","200"]       | 200 | ~387.0
8  | 503 | 301 | ["503","200","301"] | 301 | ~322.3

=== DISTINCT and FILTER
SELECT string_agg(DISTINCT item, '/') AS a, array_agg(order_id) FILTER (WHERE quantity > 3) AS b, avg(placed) FILTER (WHERE person_id = 1) AS c FROM t_orders
---
a                           | b         | c
cable/desk/keyboard/monitor | [102,104] | 2026-01-02 13:15:00

=== offsets, and the spread of one value in a window
SELECT order_id, lag(price, 1, -1) OVER w AS a, lead(item, 2) OVER w AS b, var_samp(quantity) OVER w AS c FROM t_orders WHERE order_id > 103 WINDOW w AS (ORDER BY placed)
---
order_id | a     | b     | c
104      | -1.0  | desk  | 0.0
105      | 2.0   | cable | 40.5
106      | null  | null  | 27.0
107      | 350.0 | null  | 18.25

=== earliest needs a time
source=t_people | stats earliest(name)
@error no @timestamp

=== a picked array stays whole
source=t_people | where id < 4 | stats last(skills) as l, earliest(skills, joined) as e, count() as c, count(skills) as n
---
l                  | e                  | c | n
["css","js","sql"] | ["css","js","sql"] | 3 | 6

=== also in a window, whose default frame takes in the row's ties
SELECT id, lag(skills, 1, 'none') OVER (ORDER BY id) AS a, last_value(id) OVER (ORDER BY team) AS b, string_agg(name) OVER (ORDER BY team) AS c FROM t_people WHERE id < 4
---
id | a              | b | c
1  | none           | 2 | Ada,Bram
2  | ["java","sql"] | 2 | Ada,Bram
3  | ["rust"]       | 3 | Ada,Bram,Chloé
