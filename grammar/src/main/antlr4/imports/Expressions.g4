// The expressions of both languages, from the loosest binding to the tightest. A function's name is just a name.
parser grammar Expressions;

expression  : exclusive (OR exclusive)* ;
exclusive   : conjunction (XOR conjunction)* ;
conjunction : predicate (AND predicate)* ;
predicate   : NOT* value test* ;

test
    : comparator (value | ANY subquery)                                             # comparison
    | IS NOT? (NULL | TRUE | FALSE | NAME | DISTINCT FROM value)                    # identity
    | ':' value                                                                     # wordSearch
    | NOT? match                                                                    # matching
    ;

match
    : IN (expressionList | subquery | PARAMETER)                                    # membership
    | BETWEEN value AND value                                                       # bounds
    | operator=(LIKE | ILIKE | CONTAINS | REGEXP | TILDE) value (ESCAPE value)?     # likeness
    ;

comparator : '=' | '==' | NOT_EQUAL | '<' | '<=' | '>' | '>=' | '<=>' ;

value   : sum ('||' sum)* ;
sum     : product (('+' | '-') product)* ;
product : unary (('*' | '/' | '%' | DIV | MOD) unary)* ;
unary   : signs+=('+' | '-')* primary ('[' index=word ']')? suffix* ;
suffix  : '::' shortType | MEMBER (STRING | NUMBER) ;

primary
    : (NULL | TRUE | FALSE | NUMBER | STRING | DURATION | PARAMETER)                # constant
    | name call?                                                                    # reference
    | expressionList                                                                # parenthesized
    | EXISTS? subquery                                                              # nestedQuery
    | CASE subject=expression? branch+ (ELSE otherwise=expression)? END             # caseWhen
    | CAST '(' expression AS typeName ')'                                           # cast
    | POSITION '(' value (IN | ',') value ')'                                       # position
    | TRIM '(' side=NAME characters=value? FROM text=value ')'                      # trim
    | INTERVAL value unit=NAME                                                      # interval
    | TIMESTAMP STRING                                                              # typedLiteral
    | '{' kind=(NAME | TIMESTAMP) expression '}'                                    # odbcEscape
    | '[' weightedField (',' weightedField)* ']'                                    # weightedFields
    ;

expressionList : '(' expression (',' expression)* ')' ;
subquery       : QUERY_OPEN query ')' | subsearch ;
branch         : WHEN expression THEN expression ;
typeName       : NAME+ typeSize? ;
shortType      : identifier typeSize? ;
typeSize       : '(' NUMBER (',' NUMBER)? ')' ;
weightedField  : word ('^'? NUMBER)? ;

// FROM and FOR belong to EXTRACT and SUBSTRING, ELSE to PPL's case, and SEPARATOR to GROUP_CONCAT.
call
    : '(' (DISTINCT | ALL)?
      (argument (separators+=(',' | FROM | FOR | ELSE) argument)* ignoreNulls? orderBy? (SEPARATOR STRING)?)?
      ')' (ignoreNulls | WITHIN GROUP '(' orderBy ')')?
      (FILTER '(' WHERE filter=expression ')')?
      (OVER (windowName=identifier | window))?
    ;

ignoreNulls : IGNORE NULLS ;

// A lambda's parameters are read as an expression. The unit is that of span(time, 1 day).
argument : '*' | '{' setting (',' setting)* '}' | expression ('->' body=expression | unit=NAME)? ;
setting  : STRING ':' value ;

window          : '(' base=(NAME | QUOTED_NAME)? (PARTITION BY expression (',' expression)*)? orderBy? frame? ')' ;
frame      : unit=(ROWS | RANGE | GROUPS) (frameBound | BETWEEN frameBound AND frameBound) ;
frameBound : (UNBOUNDED | NUMBER | duration) (PRECEDING | FOLLOWING) | CURRENT ROW ;
duration   : INTERVAL amount=(NUMBER | STRING) NAME | TIMESTAMP STRING ;

orderBy  : ORDER BY sortItem (',' sortItem)* ;
sortItem : SIGN? expression (ASC | DESC)? (NULLS (FIRST | LAST))? ;

name : identifier ('.' (identifier | '*'))* ;

identifier
    : NAME | QUOTED_NAME
    | CURRENT | FIRST | FOLLOWING | GROUPS | LAST | NEXT | ONLY | PRECEDING | RANGE | ROW | ROWS | UNBOUNDED
    ;
