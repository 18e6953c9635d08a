@ordered

=== sort is stable, with nulls first
source=t_people | sort age | fields id | head 4
---
id
5
2
4
1

=== sort takes a count and directions
source=t_people | sort 3 team desc, age desc | fields id
---
id
3
4
5

=== sort reads a number as text
source=t_orders | sort - str(quantity), auto(order_id) | fields quantity | head 4
---
quantity
4
3
2
10

=== sort reads text as numbers and addresses
makeresults format=json data='[{"n":"10","a":"10.0.0.10"},{"n":"10","a":"10.0.0.9"},{"n":"9","a":"::1"}]' | sort num(n), ip(a) | fields a
---
a
::1
10.0.0.9
10.0.0.10

=== head keeps ten rows unless told
source=t_numbers | head
@rows 10

=== head skips rows across pages
source=t_numbers | sort - n | head limit=2 from 150 | fields n
@page-size 40
---
n
849
848

=== head takes a parameter
source=t_orders | head $N | fields order_id
@param N=1
---
order_id
101

=== head refuses a parameter that is no count
source=t_orders | head $N
@param N=-1
@error whole number

=== reverse turns ties round too
source=t_people | sort age | head 4 | reverse | fields id
---
id
1
4
2
5

=== reverse puts unsorted events newest first
source=t_events, eu:t_events | reverse | head 2 | fields id
---
id
13
8

=== reverse with no sort and no time
source=t_orders | reverse | head 2 | fields order_id
---
order_id
107
106

=== reverse after stats
source=t_orders | stats count() as n by item | reverse | head 1
---
n | item
1 | monitor

=== dedup keeps the first of each, and drops nulls
source=t_people | sort - age | dedup team | fields id
---
id
3
1
5

=== dedup keeps several, and nulls when asked
source=t_events | dedup 2 service keepempty=true | fields id
---
id
1
2
3
4
6
8

=== dedup of runs
source=t_events | dedup service consecutive=true | fields id
---
id
1
3
5
6
7

=== a null does not end a run
source=t_events | where id >= 5 | eval kind = if(id = 6, null, 'x') | dedup kind consecutive=true keepempty=true | fields id
---
id
5
6

=== dedup across pages
source=t_numbers | sort - n | dedup hundred | head 3 | fields n
@page-size 70
---
n
999
899
799

=== a misspelt option is refused
source=t_events | dedup service keepemtpy=true
@error did you mean 'keepempty'

=== reverse flips a sort, which the cluster can then do
source=t_people | sort age | fields id | reverse | head 2
@sends "order":"desc"
---
id
6
3

=== sort names an aggregate's column as it was written
source=t_orders | stats count() by item | sort 1 - count()
---
count() | item
3       | cable
