# Several aggregates and empty buckets.

=== index timechart_gaps
@fields {"@timestamp": "date", "service": "keyword", "ms": "long"}
{"@timestamp": "2026-03-28T10:01:00Z", "service": "cart", "ms": 10}
{"@timestamp": "2026-03-28T10:02:00Z", "service": "cart", "ms": 30}
{"@timestamp": "2026-03-28T11:30:00Z", "service": "auth"}
{"@timestamp": "2026-03-28T13:00:00Z", "service": "cart", "ms": 5}
{"@timestamp": "2026-03-31T13:00:00Z", "service": "mail", "ms": 1}

=== several aggregates keep a bucket in which one has no values
source=timechart_gaps | where service != 'mail' | timechart span=1h max(ms), count() as n, per_hour(ms) as rate
@ordered
---
@timestamp          | max(ms) | n | rate
2026-03-28 10:00:00 | 30      | 2 | 40.0
2026-03-28 11:00:00 | null    | 1 | null
2026-03-28 13:00:00 | 5       | 1 | 5.0

=== the first aggregate ranks the series
source=timechart_gaps | timechart span=1M limit=1 count(), max(ms) by service
---
@timestamp          | service | count() | max(ms)
2026-03-01 00:00:00 | cart    | 3       | 30
2026-03-01 00:00:00 | OTHER   | 2       | 1

=== the other series are aggregated again if one aggregate cannot be merged
source=timechart_gaps | timechart span=1M limit=1 count(), avg(ms) by service
---
@timestamp          | service | count() | avg(ms)
2026-03-01 00:00:00 | cart    | 3       | 15.0
2026-03-01 00:00:00 | OTHER   | 2       | 1.0

=== each series gets every bucket
source=timechart_gaps | where service != 'mail' | timechart span=1h cont=true count(), avg(ms) by service
@ordered
---
@timestamp          | service | count() | avg(ms)
2026-03-28 10:00:00 | auth    | 0       | null
2026-03-28 10:00:00 | cart    | 2       | 20.0
2026-03-28 11:00:00 | auth    | 1       | null
2026-03-28 11:00:00 | cart    | 0       | null
2026-03-28 12:00:00 | auth    | 0       | null
2026-03-28 12:00:00 | cart    | 0       | null
2026-03-28 13:00:00 | auth    | 0       | null
2026-03-28 13:00:00 | cart    | 1       | 5.0

=== empty days follow the clocks
source=timechart_gaps | timechart span=1d cont=true count()
@timezone Europe/Berlin
@ordered
---
@timestamp          | count()
2026-03-28 00:00:00 | 4
2026-03-29 00:00:00 | 0
2026-03-30 00:00:00 | 0
2026-03-31 00:00:00 | 1

=== no bucket is lost or doubled where the clocks change
source=timechart_gaps | timechart span=1h cont=true count() as n | stats count(), sum(n)
@timezone Europe/Berlin
---
count() | sum(n)
76      | 5

=== endless gaps are refused
source=timechart_gaps | timechart span=10ms cont=true count()
@error million buckets.*longer span
