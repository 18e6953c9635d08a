# What all commands do with their options and with the names that they are given.

=== an option takes a parameter's value
source=t_events | timechart span=$width limit=$most otherstr=$rest usenull=false count() by service | head 2
@param width=1d
@param most=1
@param rest=others
@ordered
---
@timestamp          | service | count()
2026-01-05 00:00:00 | api     | 4
2026-01-05 00:00:00 | others  | 3

=== the width of a bin and of a wrap may be parameters
source=t_events | where @timestamp < '2026-01-06 12:00:00' | bin @timestamp span=$width | timechart span=1d count() | timewrap $width series=short
@param width=1d
---
@timestamp          | count()_s1 | count()_s0
2026-01-06 00:00:00 | 7          | 1

=== an option's parameter must have a value
source=t_events | top limit=$most host
@error \$most has no value

=== stats takes the options that ask for what it does
source=t_events | stats partitions=2 allnum=false count() as n dedup_splitvalues=true
@no-warnings
---
n
8

=== stats refuses a delimiter
source=t_events | stats delim=';' list(host)
@error delim is not supported.*mvjoin

=== stats refuses to count repeated elements
source=t_people | stats count() by skills dedup_splitvalues=false
@error dedup_splitvalues can only be true

=== mvcombine refuses a delimiter
source=t_events | fields service, host | mvcombine delim=';' host
@error delim is not supported

=== timewrap refuses a time format
source=t_events | timechart span=1h count() | timewrap 1d time_format='%F'
@error time_format is not supported

=== timewrap refuses exact names
source=t_events | timechart span=1h count() | timewrap 1d series=exact
@error series cannot be 'exact'

=== patterns refuses an option of the other method
source=t_events | patterns message variable_count_threshold=2
@error needs method=brain

=== sed refuses max_match
source=t_events | rex field=message mode=sed max_match=2 "s/a/b/"
@error max_match cannot be used with mode=sed

=== a number has no time to align to
source=t_events | bin bytes span=10 aligntime=earliest
@error aligntime is for times

=== an overruled option is pointed out
source=t_events | where id = 1 | bin bytes span=100 bins=3 | fields bytes
@warning bins has no effect beside span
---
bytes
500-600

=== a limit with no series is pointed out
source=t_events | chart limit=1 count() by service
@warning limit has no effect
@rows 3

=== a total of text is pointed out
source=t_orders | fields item, price | addtotals item, price
@warning 'item' is not summed
@rows 7

=== a command replaces a field that it is given with its alias
source=t_people as p | where id = 1 | mvexpand p.skills | replace 'a' with 'o' in p.skills | bin p.age span=10
  | rex field=p.team mode=sed "s/c/m/" | fields skills, age, team
---
skills | age   | team
jovo   | 30-40 | more
sql    | 30-40 | more

=== where and eval take a computed aggregate as it was written
source=t_events | stats count(), sum(bytes) by service | where count() > 2 | eval mean = sum(bytes) / count() | fields service, mean
---
service | mean
api     | 335

=== an aggregate of eventstats is not taken for a function of one row
source=t_events | eventstats max(latency) | where latency = max(latency) | fields id
---
id
5

=== two aggregates of a window cannot share a name
source=t_events | eventstats count() as n, sum(bytes) as n
@error two columns are named 'n'

=== t and f stand for true and false
source=t_people | top 1 showcount=f usenull=T team
---
team
core
