// Both languages make one parser, so that they share their expressions. Nearly every decision needs just the next
// token, which keeps the first parse of a process fast: keep it so.
parser grammar QueryParser;

options { tokenVocab = QueryLexer; }

import Expressions, Ppl, Sql;

pplStatement     : EXPLAIN* pipeline ';'? EOF ;
sqlStatement     : EXPLAIN* (query | metadata) ';'? EOF ;
singleExpression : expression EOF ;

metadata
    : SHOW subject=word (LIKE pattern=word)?                                                            # show
    | DESCRIBE (TABLES LIKE)? sourceNames (COLUMNS LIKE columns=word)? (SAMPLE '='? sample=word)?       # describe
    ;

sourceNames : word (',' word)* ;

joinKind : INNER | CROSS | LEFT (OUTER | SEMI | ANTI)? | (RIGHT | FULL) OUTER? | OUTER | SEMI | ANTI ;

word : WORD | NAME | QUOTED_NAME | STRING | NUMBER | PARAMETER ;

count : NUMBER | PARAMETER ;
