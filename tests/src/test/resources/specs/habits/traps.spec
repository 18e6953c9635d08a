# What would keep a failing check green. The answers are worked out from the fixtures, by those manuals.
@needs main

=== extracted numbers sort before other text
source='${dir}/events.ndjson' | rex "took (?<t>\w+)" | where isnotnull(t) | sort t | fields t
@ordered
---
t
"99"
"537"
ages

=== so do their least and greatest, through other steps
source='${dir}/events.ndjson' id<3 | rex "took (?<t>\d+)" | rename t as ms | stats max(ms) as worst, min(ms) as best by level | stats max(worst), min(best)
---
max(worst) | min(best)
"537" | "99"

=== no match is not the greatest
source='${dir}/events.ndjson' | parse message ".*took (?<t>\d+)" | stats max(t)
---
max(t)
"537"

=== nor does it lead a descending sort
source='${dir}/events.ndjson' | grok message "took %{INT:t}" | sort - t | head 2 | fields id
@ordered
---
id
2
1

=== over a window too
FROM '${dir}/events.ndjson' | WHERE id < 3 | DISSECT message "%{} took %{t}" | INLINE STATS m = MAX(t) | KEEP m
---
m
"537"
"537"

=== and below spath's object
source='${dir}/events.ndjson' | spath input=message output=doc | stats max(doc.order.n) as n
---
n
"12"

=== stored text still sorts as text
ROW a = ["99", "537"] | MV_EXPAND a | STATS m = MAX(a)
---
m
"99"

=== a whole quotient is not compared with a fraction
source=t_events | stats count() as n, count(status) as e | eval rate = round(e / n, 2) | where rate < 0.05
@error whole number.*1\.0 \*

=== nor in HAVING
SELECT service FROM t_events GROUP BY service HAVING 100.0 * (count(bytes) / count(*)) < 99.5
@error whole number

=== nor in a search
source=t_events | eval kb = bytes / 1024 | search kb>0.5
@error whole number

=== nor is a share compared with one
source=t_events | where latency < 5 / 100
@error whole number

=== a quotient of counts warns of its remainder
SELECT sum(CASE WHEN status >= 500 THEN 1 ELSE 0 END) / count(*) AS rate FROM t_events
@warning whole numbers.*write 1\.0 \* sum
---
rate
0

=== rounding a whole quotient to places warns
source=t_events id=1 | eval kb = round(bytes / 1024, 2) | fields kb
@warning no decimal places
---
kb
0

=== one with no remainder does not
source=t_events | stats count() as n | eval half = n / 2, other = 7 / 2 | where half > 3
@no-warnings
---
n | half | other
8 | 4 | 3

=== a parameter is a list after IN
SELECT id FROM t_events WHERE status IN ($CODES)
@param CODES=404,503
---
id
4
5

=== with or without brackets, or as JSON
source=t_events | where host not in $HOSTS | fields id
@param HOSTS=["a1","a2","w1","x,y"]
---
id
6
8

=== a relative time in a string
source=t_events | where @timestamp < "now-15m" and @timestamp > "now-100y/y" | stats count()
---
count()
8

=== a hint puts an odd name in backticks
source=t_events | eval `req/s` = 1 | where reqs > 0
@error did you mean '`req/s`'

=== extract orders a key that is not always a number in the same way
ROW message = ["t=99", "t=n/a", "t=537"] | MV_EXPAND message | extract | SORT t | KEEP t
@ordered
---
t
"99"
"537"
n/a
