# chart, timechart and timewrap.

=== chart leaves out rows with no row key or nothing to aggregate
source=t_orders | chart sum(price) as total by person_id
@ordered
---
person_id | total
1         | 82.75
2         | 210.0
3         | 2.0
9         | 350.0

=== chart gathers the lesser series, with ties going by key
source=t_events | chart limit=1 count() over status span=300 by host
@ordered
---
status | host  | count()
0      | OTHER | 2
0      | a1    | 1
300    | OTHER | 3
300    | a1    | 1

=== the average of OTHER is that of its rows
source=t_events | eval all = 1 | chart limit=bottom1 otherstr=rest avg(latency) by all, service
---
all | service | avg(latency)
1   | db      | 3.0
1   | rest    | 368.7083333333333

=== the distinct count of OTHER counts a value once
source=t_events | eval all = 1 | chart limit=top1 dc(service) by all, host
---
all | host  | dc(service)
1   | OTHER | 3
1   | a1    | 1

=== null is a series outside the limit
source=t_events | eval all = 1 | chart limit=1 useother=false nullstr=unknown count() by all, service
---
all | service | count()
1   | api     | 4
1   | unknown | 1

=== usenull=false drops it, and limit=0 keeps the others
source=t_events | eval all = 1 | chart limit=0 usenull=false count() by all, service
---
all | service | count()
1   | api     | 4
1   | db      | 1
1   | web     | 2

=== an array counts in the series of each element
source=t_people | chart count() by team, skills | where team = 'web'
---
team | skills | count()
web  | css    | 1
web  | js     | 2
web  | sql    | 1

=== a chart of no rows is empty
source=t_events | where id < 0 | chart avg(bytes) by host, service
@rows 0

=== chart needs an aggregate
source=t_events | chart host by service
@error aggregate

=== the cluster counts a timechart
source=t_events | timechart span=12h limit=1 count() by service
@ordered
@sends date_histogram
---
@timestamp          | service | count()
2026-01-05 00:00:00 | OTHER   | 2
2026-01-05 00:00:00 | api     | 3
2026-01-05 12:00:00 | OTHER   | 1
2026-01-05 12:00:00 | api     | 1
2026-01-06 00:00:00 | NULL    | 1

=== buckets are a minute long by default
source=t_events | where id < 4 | timechart max(bytes)
---
@timestamp          | max(bytes)
2026-01-05 10:00:00 | 512
2026-01-05 10:07:00 | 2048

=== a rate knows each month's length
source=t_orders | timechart timefield=placed span=1M per_day(quantity)
---
placed              | per_day(quantity)
2026-01-01 00:00:00 | ~0.548387
2026-02-01 00:00:00 | ~0.071429
2026-03-01 00:00:00 | ~0.096774

=== a rate by the second
source=t_events | where id < 3 | timechart span=2m per_second(bytes) by service
---
@timestamp          | service | per_second(bytes)
2026-01-05 10:00:00 | api     | 4.8

=== timechart says how to name the time
source=t_orders | timechart count()
@error timefield

=== timewrap lays days side by side, named from the end of the search
source=t_events | where @timestamp < '2026-01-07 12:00:00' | timechart span=12h count() | timewrap 1day
@ordered
---
@timestamp          | count()_2days_before | count()_1day_before
2026-01-06 00:00:00 | 5                    | 1
2026-01-06 12:00:00 | null                 | 2

=== commands can follow timewrap
source=t_events | where @timestamp <= '2026-01-05 11:30:00' | timechart span=1h count() | timewrap hour series=short
  | eval change = `count()_s0` - `count()_s1` | fields change
---
change
-3

=== timewrap needs a timechart
source=t_events | stats count() by host | timewrap 1day align=now
@error must follow a timechart

=== timewrap keeps to the clock when summer time begins
makeresults format=csv data='@timestamp:timestamp,n:long
  2026-03-28 12:00:00,1
  2026-03-29 12:00:00,2
  2026-03-30 12:00:00,3' | where @timestamp <= '2026-03-30 12:00:00' | timechart span=12h sum(n) as n | timewrap 1d
@timezone Europe/Paris
---
@timestamp          | n_2days_before | n_1day_before | n_latest_day
2026-03-30 12:00:00 | 1              | 2             | 3

=== timewrap keeps both of an hour that the clock repeats
makeresults format=csv data='@timestamp:timestamp,n:long
  2026-10-25T00:00:00Z,1
  2026-10-25T01:00:00Z,2
  2026-10-26T01:00:00Z,3' | where @timestamp <= '2026-10-26 02:00:00' | timechart span=1h sum(n) as n | timewrap 1d
@timezone Europe/Paris
@ordered
---
@timestamp          | n_1day_before | n_latest_day
2026-10-26 02:00:00 | 1             | 3
2026-10-26 02:00:00 | 2             | null
