@ordered

=== stats gives groups in key order, null first, under the names as written
source=t_people | stats count(), max( age ) by team
---
count() | max( age ) | team
1       | 52         | null
2       | 36         | core
1       | null       | ops
2       | 41         | web

=== stats drops the null group when asked
source=t_people | stats bucket_nullable=false count as n by team, active
---
n | team | active
2 | core | true
1 | ops  | true
1 | web  | false
1 | web  | true

=== a span comes first among the keys
source=t_people | where id > 2 | stats c by active, span(age, 20)
---
c | span(age,20) | active
1 | null         | true
1 | 20           | true
2 | 40           | false

=== a span of time has no null group
source=t_people | stats count() as n by span(joined, 5y) as since
---
n | since
2 | 2015-01-01 00:00:00
3 | 2020-01-01 00:00:00

=== stats of no rows
source=t_people | where id < 0 | stats count() as n, sum(age) as total
---
n | total
0 | null

=== stats computes with aggregates
FROM t_orders | STATS spread = MAX(quantity) - MIN(quantity) BY item | LIMIT 1
---
spread | item
7      | cable

=== stats refuses a plain field
source=t_people | stats age by team
@error neither grouped nor aggregated

=== stats refuses two columns of one name
source=t_people | stats count() as team by team
@error two columns are named 'team'

=== eventstats keeps every row in its place
source=t_people | eventstats count() as n, max(age) by team | fields id, n, `max(age)`
---
id | n | max(age)
1  | 2 | 36
2  | 2 | 36
3  | 2 | 41
4  | 2 | 41
5  | 1 | null
6  | 1 | 52

=== eventstats can leave the null group out
source=t_people | eventstats bucket_nullable=false dc(age) as n by team | where id > 3 | fields id, n
---
id | n
4  | 2
5  | 0
6  | null

=== eventstats sees every page
source=t_numbers | eventstats sum(n) as total | where n = 7 | fields total
@page-size 90
---
total
499500

=== streamstats runs in the order of the rows
source=t_orders | sort - order_id | streamstats sum(quantity) as total by item | fields total
---
total
3
1
1
13
2
17
2

=== streamstats with a window, without the row itself
source=t_orders | streamstats window=2 current=false sum(quantity) as total | head 4 | fields total
---
total
null
1
5
6

=== a global window counts the rows of every group
source=t_orders
  | streamstats window=3 sum(quantity) as shared by item
  | streamstats window=3 global=false sum(quantity) as own by item
  | where item = 'cable' | fields shared, own
---
shared | own
4      | 4
14     | 14
3      | 17

=== streamstats resets before and after rows
source=t_orders | streamstats reset_before=(price > 200) reset_after=(quantity = 10) count() as n | fields n
---
n
1
2
1
2
1
1
2

=== streamstats can leave the null group out
source=t_orders | streamstats bucket_nullable=false count() as n by person_id | where order_id > 104 | fields n
---
n
2
1
null

=== a reset cannot use the running value
source=t_orders | streamstats reset_after=(n > 2) count() as n
@error cannot depend on 'n'

=== top breaks ties by value
source=t_events | top 3 service
---
service | count
api     | 4
web     | 2
null    | 1

=== rare without nulls or counts
source=t_events | rare 2 usenull=false showcount=false service
---
service
db
web

=== top in each group
source=t_events | where status > 0 | top limit=1 countfield='n' status by service
---
service | status | n
null    | 301    | 1
api     | 200    | 2
web     | 200    | 1

=== top counts each element of an array
source=t_people | top 2 usenull=false skills
---
skills | count
js     | 2
sql    | 2

=== top 0 gives every value
source=t_numbers | top 0 n
@rows 1000

=== top refuses to name two columns alike
source=t_events | top countfield='service' service
@error countfield

=== trendline drops nulls and waits for enough points
source=t_people | trendline sort - id sma(2, age) wma(3, age) as weighted | fields id, age_trendline, weighted
---
id | age_trendline | weighted
6  | null          | null
4  | 40            | null
3  | 34.5          | 38.5
2  | 34.5          | ~32.3333
1  | 32            | ~34.1667

=== trendline needs a point
source=t_people | trendline sma(0, age)
@error moving average

=== a long weighted average needs no list for each row
source=t_numbers | eval square = n * n | trendline sort n wma(100, square) as w wma(900, n) as v | where n in (98, 99, 999) | fields n, w, v
---
n   | w        | v
98  | null     | null
99  | 4917.0   | null
999 | 933717.0 | 699.333333333333

=== keys need no commas between them
source=t_people | where team = 'web' | stats count() by team active span(age, 10) as decade
@ordered
---
count() | decade | team | active
1       | 20     | web  | true
1       | 40     | web  | false
