=== bin labels numbers with their range
source=t_events | bin bytes span=500 | stats count() as n by bytes
---
n | bytes
1 | null
4 | 0-500
2 | 500-1000
1 | 2000-2500

=== bin is exact on fractions, negative numbers and powers
makeresults | eval a = 0.3, b = -1, c = 1000, d = 0, e = 50 | bin a span=0.1 | bin b span=5 | bin c span=log10 | bin d span=log2
  | bin e span=2log10 as f | fields a, b, c, d, e, f
---
a         | b    | c              | d       | e  | f
0.30-0.40 | -5-0 | 1000.0-10000.0 | Invalid | 50 | 20.0-200.0

=== without a span the width follows from all the values
source=t_numbers | bin n as plain | bin n bins=5 as few | bin n bins=200 as many | bin n minspan=101 as wide
  | bin n start=0 end=20000 as ranged | where n = 123 | fields plain, few, many, wide, ranged
---
plain       | few    | many    | wide   | ranged
100.0-200.0 | 0-1000 | 120-130 | 0-1000 | 0-10000

=== a single value has a bin too
source=t_people | where age = 28 | bin age | fields age
---
age
28.0-29.0
28.0-29.0

=== no rows need no width
source=t_people | where id < 0 | bin age bins=3
@rows 0

=== bin moves a time to the start of its bucket
source=t_events | where id = 2 | bin @timestamp span=2ds as tenths | bin @timestamp span=100000us as micros | bin @timestamp span=7m as minutes
  | bin @timestamp as hour | bin @timestamp span=1d as day | bin @timestamp span=1mon as month
  | fields tenths, micros, minutes, hour, day, month
---
tenths                | micros                | minutes             | hour                | day                 | month
2026-01-05 10:00:30.2 | 2026-01-05 10:00:30.2 | 2026-01-05 09:56:00 | 2026-01-05 10:00:00 | 2026-01-05 00:00:00 | 2026-01

=== aligntime says where a bucket starts
source=t_events | bin @timestamp span=2h aligntime='@d+1h' as odd | bin @timestamp span=5h aligntime=earliest as first
  | bin @timestamp span=1h aligntime=latest as last | bin @timestamp span=1h aligntime=600 as epoch
  | where id = 6 | fields odd, first, last, epoch
---
odd                 | first               | last                | epoch
2026-01-05 13:00:00 | 2026-01-05 10:00:00 | 2026-01-05 13:15:00 | 2026-01-05 13:10:00

=== bins picks a round length of time
source=t_events | bin @timestamp bins=3 | stats count() as n by @timestamp
---
n | @timestamp
5 | 2026-01-05 00:00:00
2 | 2026-01-05 12:00:00
1 | 2026-01-06 00:00:00

=== a number takes no span of time
source=t_events | bin bytes span=1h
@error span must be a number

=== one bin is too few
source=t_events | bin bytes bins=1
@error from 2 to 50000
