# Calls that Spark and Flink both accept, and for which they give other values.
#
# call     An example. Its columns are i, j (int), b (bigint), d (double), m (decimal(10,2)), s, u (string), t (timestamp).
# on       Their values. An aggregate gets three records, and so a list of three.
# spark    What each engine gives, as result.csv writes it, or "fails".
# flink
# older    For each engine, the lines that give something else. "unknown" is a call that does not compile there.
# mend     What to write on spark, on flink or on both. $0 is the call, and $1, $2 and $3 are its arguments.
#
# A test runs every example and every mend on both engines, and makes docs/differences.md from this file.

Arithmetic:
  - call: i / j
    on: {i: 7, j: 2}
    spark: 3.5
    flink: 3
    why: Flink divides integers as integers.
    fr: Flink fait une division entière entre deux entiers.
    mend:
      flink: CAST($1 AS DOUBLE) / $2
  - call: m / 3
    on: {m: 10.25}
    spark: 3.416667
    flink: 3.4166666666667
    why: The engines keep other numbers of decimals.
    fr: Les moteurs ne gardent pas le même nombre de décimales.
    mend:
      flink: round($0, 6)
  - call: d / j
    on: {d: 2.5, j: 0}
    spark: fails
    flink: Infinity
    older: {spark: {3.5: "null"}}
    why: Spark fails on a division by zero, even of a double.
    fr: Spark échoue sur une division par zéro, même d’un double.
    mend:
      both: $1 / nullif($2, 0)
  - call: i + j
    on: {i: 2147483647, j: 1}
    spark: fails
    flink: "-2147483648"
    older: {spark: {3.5: "-2147483648"}}
    why: Spark's ANSI mode fails on an overflow, and Flink wraps around.
    fr: En mode ANSI, Spark échoue sur un dépassement de capacité, et Flink repart de l’autre borne.
    mend:
      both: CAST($1 AS BIGINT) + $2
  - call: i - j
    on: {i: -2147483648, j: 1}
    spark: fails
    flink: 2147483647
    older: {spark: {3.5: "2147483647"}}
    why: Spark's ANSI mode fails on an overflow, and Flink wraps around.
    fr: En mode ANSI, Spark échoue sur un dépassement de capacité, et Flink repart de l’autre borne.
    mend:
      both: CAST($1 AS BIGINT) - $2
  - call: i * j
    on: {i: 100, j: 100000000}
    spark: fails
    flink: 1410065408
    older: {spark: {3.5: "1410065408"}}
    why: Spark's ANSI mode fails on an overflow, and Flink wraps around.
    fr: En mode ANSI, Spark échoue sur un dépassement de capacité, et Flink repart de l’autre borne.
    mend:
      both: CAST($1 AS BIGINT) * $2
  - call: b * j
    on: {b: 9223372036854775807, j: 2}
    spark: fails
    flink: "-2"
    older: {spark: {3.5: "-2"}}
    why: Spark's ANSI mode fails on an overflow, and Flink wraps around.
    fr: En mode ANSI, Spark échoue sur un dépassement de capacité, et Flink repart de l’autre borne.
    mend:
      both: CAST($1 AS DECIMAL(19, 0)) * $2
  - call: abs(i)
    on: {i: -2147483648}
    spark: fails
    flink: "-2147483648"
    older: {spark: {3.5: "-2147483648"}}
    why: Spark's ANSI mode fails on an overflow, and Flink wraps around.
    fr: En mode ANSI, Spark échoue sur un dépassement de capacité, et Flink repart de l’autre borne.
    mend:
      both: abs(CAST($1 AS BIGINT))
  - call: floor(d)
    on: {d: 1e20}
    spark: fails
    flink: 1.0E20
    older: {spark: {3.5: "9223372036854775807", 4.0: "9223372036854775807", 4.1: "9223372036854775807", 4.2: "9223372036854775807"}}
    why: Spark's floor of a double is a BIGINT.
    fr: Sur Spark, floor d’un double est un BIGINT.
    mend:
      both: floor(CAST($1 AS DECIMAL(38, 6)))
  - call: round(sqrt(d), 2)
    on: {d: -2.5}
    spark: NaN
    flink: fails
    why: Flink cannot round NaN or an infinity.
    fr: Flink ne sait arrondir ni NaN ni l’infini.
    mend:
      both: round(CASE WHEN $1 BETWEEN -1E308 AND 1E308 THEN $1 END, $2)
  - call: sqrt(d) > 1
    on: {d: -2.5}
    spark: true
    flink: false
    why: On Spark, NaN is greater than every number.
    fr: Sur Spark, NaN est plus grand que tout nombre.
    mend:
      spark: $0 AND NOT isnan($1)
  - call: ln(d)
    on: {d: 0}
    spark: "null"
    flink: "-Infinity"
    why: The logarithm of zero or less is null on Spark.
    fr: Sur Spark, le logarithme d’un nombre négatif ou nul est null.
    mend:
      flink: CASE WHEN $1 > 0 THEN $0 END
  - call: log(d)
    on: {d: -2.5}
    spark: "null"
    flink: NaN
    why: The logarithm of zero or less is null on Spark.
    fr: Sur Spark, le logarithme d’un nombre négatif ou nul est null.
    mend:
      flink: CASE WHEN $1 > 0 THEN $0 END
  - call: log2(d)
    on: {d: -2.5}
    spark: "null"
    flink: NaN
    why: The logarithm of zero or less is null on Spark.
    fr: Sur Spark, le logarithme d’un nombre négatif ou nul est null.
    mend:
      flink: CASE WHEN $1 > 0 THEN $0 END
  - call: log10(d)
    on: {d: -2.5}
    spark: "null"
    flink: NaN
    why: The logarithm of zero or less is null on Spark.
    fr: Sur Spark, le logarithme d’un nombre négatif ou nul est null.
    mend:
      flink: CASE WHEN $1 > 0 THEN $0 END
  - call: log(2, d)
    on: {d: 0}
    spark: "null"
    flink: "-Infinity"
    why: The logarithm of zero or less is null on Spark.
    fr: Sur Spark, le logarithme d’un nombre négatif ou nul est null.
    mend:
      flink: CASE WHEN $1 > 0 AND $2 > 0 THEN $0 END
  - call: greatest(i, j)
    on: {i: 5, j: null}
    spark: 5
    flink: "null"
    why: Spark skips a null, and Flink gives null.
    fr: Spark ignore un null, et Flink renvoie null.
    mend:
      flink: coalesce($0, $1, $2)
  - call: least(i, j)
    on: {i: 5, j: null}
    spark: 5
    flink: "null"
    why: Spark skips a null, and Flink gives null.
    fr: Spark ignore un null, et Flink renvoie null.
    mend:
      flink: coalesce($0, $1, $2)

Casts:
  - call: cast(t AS STRING)
    on: {t: "2024-01-15 08:00:10.500"}
    spark: 2024-01-15 08:00:10.5
    flink: 2024-01-15 08:00:10.500000
    why: Spark drops the zeros at the end of the fraction.
    fr: Spark supprime les zéros à la fin de la fraction.
    mend:
      both: date_format($1, 'yyyy-MM-dd HH:mm:ss.SSS')
  - call: cast(i > 0 AS STRING)
    on: {i: 7}
    spark: true
    flink: TRUE
    why: Flink writes a boolean in capitals.
    fr: Flink écrit un booléen en majuscules.
    mend:
      flink: lower($0)
  - call: cast(s AS VARCHAR(2))
    on: {s: Hello}
    spark: Hello
    flink: He
    why: Spark's cast ignores the length, and Flink cuts the text.
    fr: Le cast de Spark ignore la longueur, et Flink coupe le texte.
    mend:
      flink: CAST($1 AS STRING)
  - call: cast(s AS CHAR(6))
    on: {s: ab}
    spark: ab
    flink: "ab    "
    why: Spark's cast ignores the length, and Flink pads the text.
    fr: Le cast de Spark ignore la longueur, et Flink complète le texte.
    mend:
      flink: CAST($1 AS STRING)
  - call: cast(d AS INT)
    on: {d: 1e10}
    spark: fails
    flink: 2147483647
    older: {spark: {3.5: "2147483647"}}
    why: Spark fails on a number that does not fit, and Flink takes the nearest.
    fr: Spark échoue sur un nombre trop grand, et Flink prend le plus proche.
    mend:
      both: CAST(CASE WHEN abs($1) < 2147483648 THEN $1 END AS INT)
  - call: try_cast(d AS INT)
    on: {d: 1e10}
    spark: "null"
    flink: 2147483647
    why: Flink takes the nearest integer, and does not call that a failure.
    fr: Flink prend l’entier le plus proche, sans y voir un échec.
    mend:
      flink: CAST(CASE WHEN abs($1) < 2147483648 THEN $1 END AS INT)
  - call: cast(b AS INT)
    on: {b: 4294967294}
    spark: fails
    flink: "-2"
    older: {spark: {3.5: "-2"}}
    why: Spark's ANSI mode fails on an overflow, and Flink wraps around.
    fr: En mode ANSI, Spark échoue sur un dépassement de capacité, et Flink repart de l’autre borne.
    mend:
      both: CAST(CASE WHEN abs($1) < 2147483648 THEN $1 END AS INT)
  - call: cast(i AS SMALLINT)
    on: {i: 65535}
    spark: fails
    flink: "-1"
    older: {spark: {3.5: "-1"}}
    why: Spark's ANSI mode fails on an overflow, and Flink wraps around.
    fr: En mode ANSI, Spark échoue sur un dépassement de capacité, et Flink repart de l’autre borne.
    mend:
      both: CAST(CASE WHEN $1 BETWEEN -32768 AND 32767 THEN $1 END AS SMALLINT)
  - call: cast(m AS DECIMAL(4, 1))
    on: {m: 99999.99}
    spark: fails
    flink: "null"
    older: {spark: {3.5: "null"}}
    why: Spark fails on a decimal that does not fit, and Flink gives null.
    fr: Spark échoue sur un décimal trop grand, et Flink renvoie null.
    mend:
      spark: try_$0
  - call: cast(s AS INT)
    on: {s: "1.5"}
    spark: fails
    flink: 1
    older: {spark: {3.5: "1"}}
    why: Flink cuts the fraction off a text, and for Spark that is no integer.
    fr: Flink tronque la partie décimale d’un texte ; pour Spark, ce n’est pas un entier.
    mend:
      spark: CAST(CAST($1 AS DOUBLE) AS INT)
  - call: try_cast(s AS INT)
    on: {s: "1.5"}
    spark: "null"
    flink: 1
    why: Flink cuts the fraction off a text, and for Spark that is no integer.
    fr: Flink tronque la partie décimale d’un texte ; pour Spark, ce n’est pas un entier.
    mend:
      flink: CASE WHEN $1 NOT LIKE '%.%' THEN $0 END
  - call: cast(s AS DATE)
    on: {s: "2024-01-15T08:00:10"}
    spark: 2024-01-15
    flink: fails
    why: Flink takes no T between the date and the time.
    fr: Flink n’accepte pas de T entre la date et l’heure.
    mend:
      flink: CAST(left($1, 10) AS DATE)
  - call: try_cast(s AS DATE)
    on: {s: "2024-01-15T08:00:10"}
    spark: 2024-01-15
    flink: "null"
    why: Flink takes no T between the date and the time.
    fr: Flink n’accepte pas de T entre la date et l’heure.
    mend:
      flink: TRY_CAST(left($1, 10) AS DATE)
  - call: cast(s AS TIMESTAMP)
    on: {s: "2024-01-15T08:00:10"}
    spark: 2024-01-15T08:00:10.000Z
    flink: fails
    why: Flink takes no T between the date and the time.
    fr: Flink n’accepte pas de T entre la date et l’heure.
    mend:
      flink: CAST(replace($1, 'T', ' ') AS TIMESTAMP)
  - call: try_cast(s AS TIMESTAMP)
    on: {s: "2024-01-15T08:00:10"}
    spark: 2024-01-15T08:00:10.000Z
    flink: "null"
    why: Flink takes no T between the date and the time.
    fr: Flink n’accepte pas de T entre la date et l’heure.
    mend:
      flink: TRY_CAST(replace($1, 'T', ' ') AS TIMESTAMP)
  - call: try_cast(s AS TIMESTAMP)
    on: {s: "2024-02-30"}
    spark: "null"
    flink: 2024-02-29T00:00:00.000Z
    why: Flink moves a day past the month's end back to that end.
    fr: Flink ramène à la fin du mois un jour qui la dépasse.
    mend:
      flink: CASE WHEN TRY_CAST(left($1, 10) AS DATE) IS NOT NULL THEN $0 END
  - call: typeof(i)
    on: {i: 7}
    spark: int
    flink: INT
    why: Flink names a type in capitals.
    fr: Flink nomme un type en majuscules.
    mend:
      flink: lower($0)

Text:
  - call: initcap(s)
    on: {s: "a,b é"}
    spark: A,b É
    flink: A,B é
    why: For Spark a word starts after a space. For Flink it starts after any sign, and has only ASCII letters. The mend is for one word.
    fr: Pour Spark, un mot commence après une espace ; pour Flink, après tout signe, et ses lettres sont ASCII. La correction vaut pour un seul mot.
    mend:
      both: upper(left($1, 1)) || lower(substring($1, 2))
  - call: ascii(s)
    on: {s: é}
    spark: 233
    flink: "-61"
    why: Spark gives the code point, and Flink the first byte.
    fr: Spark renvoie le point de code, et Flink le premier octet.
    mend:
      both: CASE WHEN $0 BETWEEN 0 AND 127 THEN $0 END
  - call: ltrim(s, 'a')
    on: {s: aab}
    spark: ""
    flink: b
    why: Spark takes the characters to trim first, and Flink the text.
    fr: Spark attend d’abord les caractères à retirer, et Flink le texte.
    mend:
      both: trim(LEADING $2 FROM $1)
  - call: rtrim(s, 'b')
    on: {s: abb}
    spark: ""
    flink: a
    why: Spark takes the characters to trim first, and Flink the text.
    fr: Spark attend d’abord les caractères à retirer, et Flink le texte.
    mend:
      both: trim(TRAILING $2 FROM $1)
  - call: substr(s, -3)
    on: {s: ab}
    spark: ab
    flink: ""
    why: Flink gives nothing for a start before the first character.
    fr: Flink ne renvoie rien si le début précède le premier caractère.
    mend:
      flink: substr($1, greatest($2, -char_length($1)))
  - call: substring(s, -3)
    on: {s: ab}
    spark: ab
    flink: ""
    why: Flink gives nothing for a start before the first character.
    fr: Flink ne renvoie rien si le début précède le premier caractère.
    mend:
      flink: substring($1, greatest($2, -char_length($1)))
  - call: substring(s, 1, j)
    on: {s: ab, j: -1}
    spark: ""
    flink: "null"
    why: A negative length gives null on Flink.
    fr: Sur Flink, une longueur négative donne null.
    mend:
      flink: substring($1, $2, greatest($3, 0))
  - call: lpad(s, 3, '*')
    on: {s: 😀}
    spark: "**😀"
    flink: "*😀"
    why: Flink counts an emoji as two characters.
    fr: Flink compte un émoji pour deux caractères.
    mend:
      flink: CASE WHEN char_length($1) >= $2 THEN left($1, $2) ELSE left(repeat($3, $2), $2 - char_length($1)) || $1 END
  - call: rpad(s, 3, '*')
    on: {s: 😀}
    spark: "😀**"
    flink: "😀*"
    why: Flink counts an emoji as two characters.
    fr: Flink compte un émoji pour deux caractères.
    mend:
      flink: left($1 || repeat($3, $2), $2)
  - call: lpad(s, 7, '')
    on: {s: ab}
    spark: ab
    flink: "null"
    why: An empty padding gives null on Flink.
    fr: Sur Flink, un remplissage vide donne null.
    mend:
      flink: CASE WHEN char_length($1) >= $2 THEN left($1, $2) ELSE left(repeat($3, $2), $2 - char_length($1)) || $1 END
  - call: rpad(s, 7, '')
    on: {s: ab}
    spark: ab
    flink: "null"
    why: An empty padding gives null on Flink.
    fr: Sur Flink, un remplissage vide donne null.
    mend:
      flink: left($1 || repeat($3, $2), $2)
  - call: replace(s, '', '-')
    on: {s: ab}
    spark: ab
    flink: "-a-b-"
    why: Flink finds the empty text between all characters.
    fr: Flink trouve le texte vide entre tous les caractères.
    mend:
      flink: CASE WHEN $2 = '' THEN $1 ELSE $0 END
  - call: translate(s, u, 'x')
    on: {s: ab, u: null}
    spark: "null"
    flink: ab
    older: {flink: {1.20: unknown}}
    why: Flink takes a null for no characters.
    fr: Flink prend un null pour une liste vide de caractères.
    mend:
      flink: CASE WHEN $2 IS NOT NULL AND $3 IS NOT NULL THEN $0 END
  - call: overlay(s PLACING 'X' FROM 9)
    on: {s: ab}
    spark: abX
    flink: ab
    why: Flink places nothing past the end of the text.
    fr: Flink ne place rien au-delà de la fin du texte.
    mend:
      flink: left($1, $3 - 1) || $2 || substring($1, $3 + char_length($2))
  - call: locate('b', s, j)
    on: {s: ab, j: null}
    spark: 0
    flink: "null"
    why: A null start gives 0 on Spark.
    fr: Sur Spark, un début null donne 0.
    mend:
      flink: CASE WHEN $3 IS NULL THEN 0 ELSE $0 END
  - call: elt(j, 'a', 'b')
    on: {j: 3}
    spark: fails
    flink: "null"
    older: {spark: {3.5: "null"}, flink: {1.20: unknown}}
    why: Spark fails on a place that is not there.
    fr: Spark échoue sur une position qui n’existe pas.
    mend:
      spark: CASE WHEN $1 BETWEEN 1 AND 2 THEN $0 END
  - call: url_decode(s)
    on: {s: "100%"}
    spark: fails
    flink: "null"
    older: {flink: {1.20: unknown}}
    why: Spark fails on a text that it cannot read, and Flink gives null.
    fr: Spark échoue sur un texte illisible, et Flink renvoie null.
    mend:
      spark: try_$0
  - call: parse_url(s, 'HOST')
    on: {s: a b}
    spark: fails
    flink: "null"
    older: {spark: {3.5: "null"}}
    why: Spark fails on a text that it cannot read, and Flink gives null.
    fr: Spark échoue sur un texte illisible, et Flink renvoie null.
    mend:
      spark: try_$0

Regular expressions:
  - call: regexp_extract(s, '([0-9]+)', 1)
    on: {s: ab}
    spark: ""
    flink: "null"
    why: With no match, Spark gives the empty text.
    fr: Sans correspondance, Spark renvoie le texte vide.
    mend:
      flink: CASE WHEN $1 IS NOT NULL THEN coalesce($0, '') END
  - call: regexp_extract(s, '([a-z]),([a-z])')
    on: {s: "a,b"}
    spark: a
    flink: a,b
    why: With no group named, Spark gives the first and Flink the whole match.
    fr: Sans numéro de groupe, Spark renvoie le premier, et Flink toute la correspondance.
    mend:
      flink: CASE WHEN $1 IS NOT NULL THEN coalesce(regexp_extract($1, $2, 1), '') END
  - call: regexp_extract(s, '(\d+)', 1)
    on: {s: a12}
    spark: ""
    flink: 12
    why: Spark reads a backslash in a literal as an escape, and Flink as itself.
    fr: Spark lit une barre oblique inverse d’un littéral comme un échappement, et Flink telle quelle.
    mend:
      spark: regexp_extract($1, r$2, $3)
      flink: CASE WHEN $1 IS NOT NULL THEN coalesce($0, '') END
  - call: regexp(s, '\d')
    on: {s: "12"}
    spark: false
    flink: true
    why: Spark reads a backslash in a literal as an escape, and Flink as itself.
    fr: Spark lit une barre oblique inverse d’un littéral comme un échappement, et Flink telle quelle.
    mend:
      spark: regexp($1, r$2)
  - call: regexp_replace(s, '\s', '')
    on: {s: a s}
    spark: "a "
    flink: as
    why: Spark reads a backslash in a literal as an escape, and Flink as itself.
    fr: Spark lit une barre oblique inverse d’un littéral comme un échappement, et Flink telle quelle.
    mend:
      spark: regexp_replace($1, r$2, $3)
  - call: regexp_replace(s, '\\s', '')
    on: {s: a b}
    spark: ab
    flink: a b
    why: Spark reads a backslash in a literal as an escape, and Flink as itself.
    fr: Spark lit une barre oblique inverse d’un littéral comme un échappement, et Flink telle quelle.
    mend:
      flink: regexp_replace($1, replace($2, '\\', '\'), $3)
  - call: regexp_replace(s, '(a)', '<$1>')
    on: {s: ab}
    spark: "<a>b"
    flink: "<$1>b"
    why: Flink has no groups in a replacement. The mend takes them from Spark too.
    fr: Flink n’a pas de groupes dans un remplacement. La correction en prive aussi Spark.
    mend:
      spark: regexp_replace($1, $2, replace($3, '$', '\\$'))
  - call: regexp_extract_all(s, '(a)(x)?', 2)
    on: {s: ab}
    spark: '[""]'
    flink: "[null]"
    older: {flink: {1.20: unknown}}
    why: A group that took no part is the empty text on Spark.
    fr: Sur Spark, un groupe qui n’a pas servi est le texte vide.
    mend:
      spark: transform($0, x -> nullif(x, ''))
  - call: regexp_instr(s, 'x')
    on: {s: 😀x}
    spark: 2
    flink: 3
    older: {spark: {3.5: "3"}, flink: {1.20: unknown}}
    why: Flink counts an emoji as two characters.
    fr: Flink compte un émoji pour deux caractères.
    mend:
      flink: CASE WHEN $0 = 0 THEN 0 ELSE instr($1, regexp_substr($1, $2)) END
  - call: regexp_substr(s, 'z*')
    on: {s: ab}
    spark: "null"
    flink: ""
    older: {flink: {1.20: unknown}}
    why: An empty match is null on Spark.
    fr: Sur Spark, une correspondance vide vaut null.
    mend:
      flink: nullif($0, '')

Arrays and maps:
  - call: split(s, ',')
    on: {s: ""}
    spark: '[""]'
    flink: "[]"
    why: The empty text has one part on Spark, and none on Flink.
    fr: Le texte vide a une partie sur Spark, et aucune sur Flink.
    mend:
      flink: CASE WHEN $1 = '' THEN ARRAY[$1] ELSE $0 END
  - call: split(s, '.')
    on: {s: a.b}
    spark: '["","","",""]'
    flink: '["a","b"]'
    why: Spark's separator is a regular expression.
    fr: Le séparateur de Spark est une expression régulière.
    mend:
      spark: CASE WHEN $1 = '' THEN array() ELSE split($1, concat('\\Q', $2)) END
  - call: split(s, ',')[1]
    on: {s: "a,b"}
    spark: b
    flink: a
    why: Spark counts from 0, and Flink from 1.
    fr: Spark compte à partir de 0, et Flink de 1.
    mend:
      spark: get($1, $2)
      flink: $1[$2 + 1]
  - call: split(s, ',')[5]
    on: {s: "a,b"}
    spark: fails
    flink: "null"
    older: {spark: {3.5: "null"}}
    why: Spark fails past the end of an array. It also counts from 0, and Flink from 1.
    fr: Spark échoue au-delà de la fin d’un tableau. Il compte en outre à partir de 0, et Flink de 1.
    mend:
      spark: get($1, $2)
      flink: $1[$2 + 1]
  - call: array_contains(split(s, ','), u)
    on: {s: "a,b", u: null}
    spark: "null"
    flink: false
    why: Spark gives null where a null leaves it open.
    fr: Spark renvoie null quand un null laisse un doute.
    mend:
      both: coalesce($0, false)
  - call: array_remove(split(s, ','), u)
    on: {s: "a,b", u: null}
    spark: "null"
    flink: '["a","b"]'
    why: To remove null gives null on Spark.
    fr: Sur Spark, retirer null donne null.
    mend:
      flink: CASE WHEN $2 IS NOT NULL THEN $0 END
  - call: array_sort(array_append(split(s, ','), u))
    on: {s: a, u: null}
    spark: '["a",null]'
    flink: '[null,"a"]'
    why: Spark sorts nulls last, and Flink first.
    fr: Spark trie les nulls en dernier, et Flink en premier.
    mend:
      flink: array_sort($1, true, false)
  - call: str_to_map(s)
    on: {s: a=1}
    spark: '[{"key":"a=1","value":null}]'
    flink: '[{"key":"a","value":"1"}]'
    why: By default Spark parts a key from its value at a colon, and Flink at an equals sign.
    fr: Par défaut, Spark sépare clé et valeur par deux-points, et Flink par un signe égal.
    mend:
      both: str_to_map($1, ',', '=')

Dates and times:
  - call: unix_timestamp(s)
    on: {s: ab}
    spark: fails
    flink: "-9223372036854775808"
    older: {spark: {3.5: "null"}}
    why: Spark fails on a text that it cannot read, and Flink gives the least BIGINT.
    fr: Spark échoue sur un texte illisible, et Flink renvoie le plus petit BIGINT.
    mend:
      spark: unix_timestamp(try_to_timestamp($1, 'yyyy-MM-dd HH:mm:ss'))
      flink: CASE WHEN $0 > -9223372036854775807 THEN $0 END
  - call: unix_timestamp(s, 'yyyy-MM-dd')
    on: {s: ab}
    spark: fails
    flink: "-9223372036854775808"
    older: {spark: {3.5: "null"}}
    why: Spark fails on a text that it cannot read, and Flink gives the least BIGINT.
    fr: Spark échoue sur un texte illisible, et Flink renvoie le plus petit BIGINT.
    mend:
      spark: unix_timestamp(try_to_timestamp($1, $2))
      flink: CASE WHEN $0 > -9223372036854775807 THEN $0 END
  - call: to_date(s)
    on: {s: ab}
    spark: fails
    flink: "null"
    older: {spark: {3.5: "null"}}
    why: Spark fails on a text that it cannot read, and Flink gives null.
    fr: Spark échoue sur un texte illisible, et Flink renvoie null.
    mend:
      both: CASE WHEN char_length($1) >= 10 THEN try_cast(left($1, 10) AS DATE) END
  - call: to_date(s, 'dd/MM/yyyy')
    on: {s: ab}
    spark: fails
    flink: "+1705471-09-27"
    older: {spark: {3.5: "null"}}
    why: Spark fails on a text that it cannot read, and Flink gives a day in the far future.
    fr: Spark échoue sur un texte illisible, et Flink renvoie un jour d’un avenir lointain.
    mend:
      spark: CAST(try_to_timestamp($1, $2) AS DATE)
      flink: CAST(to_timestamp($1, $2) AS DATE)
  - call: to_timestamp(s)
    on: {s: ab}
    spark: fails
    flink: "null"
    older: {spark: {3.5: "null"}}
    why: Spark fails on a text that it cannot read, and Flink gives null.
    fr: Spark échoue sur un texte illisible, et Flink renvoie null.
    mend:
      spark: try_$0
  - call: to_timestamp(s, 'dd/MM/yyyy')
    on: {s: ab}
    spark: fails
    flink: "null"
    older: {spark: {3.5: "null"}}
    why: Spark fails on a text that it cannot read, and Flink gives null.
    fr: Spark échoue sur un texte illisible, et Flink renvoie null.
    mend:
      spark: try_$0
  - call: to_timestamp(s)
    on: {s: "2024-01-15T08:00:10"}
    spark: 2024-01-15T08:00:10.000Z
    flink: "null"
    why: Flink takes no T between the date and the time.
    fr: Flink n’accepte pas de T entre la date et l’heure.
    mend:
      flink: to_timestamp(replace($1, 'T', ' '))
  - call: to_timestamp(s)
    on: {s: "2024-01-15 08:00:10.123456"}
    spark: 2024-01-15T08:00:10.123456Z
    flink: 2024-01-15T08:00:10.123Z
    why: Flink keeps milliseconds only.
    fr: Flink ne garde que les millisecondes.
    mend:
      spark: date_trunc('MILLISECOND', $0)
  - call: to_timestamp_ltz(b)
    on: {b: 1705305610}
    spark: 2024-01-15T08:00:10.000Z
    flink: 1970-01-20T17:41:45.610Z
    older: {flink: {1.20: unknown}}
    why: Spark takes a number for seconds, and Flink for milliseconds.
    fr: Spark lit un nombre en secondes, et Flink en millisecondes.
    mend:
      flink: to_timestamp_ltz($1, 0)
  - call: date_format(t, 'YYYY-MM-dd')
    on: {t: "2024-12-30 00:00:00"}
    spark: fails
    flink: 2025-12-30
    why: Y is the year of the week. Spark refuses it, and Flink gives the next year at the end of December.
    fr: Y est l’année de la semaine. Spark le refuse, et Flink donne l’année suivante fin décembre.
    mend:
      both: date_format($1, replace($2, 'Y', 'y'))
  - call: date_format(s, 'ss.SSS')
    on: {s: "2024-01-15 08:00:10.500"}
    spark: 10.500
    flink: 10.000
    why: Flink drops the fraction of a time that is given as text.
    fr: Flink perd la fraction d’une heure donnée en texte.
    mend:
      flink: date_format(CAST($1 AS TIMESTAMP(3)), $2)
  - call: extract(SECOND FROM t)
    on: {t: "2024-01-15 08:00:10.500"}
    spark: 10.500000
    flink: 10
    why: Spark keeps the fraction.
    fr: Spark garde la fraction.
    mend:
      spark: second($1)
  - call: year(t)
    on: {t: "1969-12-31 23:59:59.500"}
    spark: 1969
    flink: 1970
    why: Before 1970, Flink rounds a fraction of a second up.
    fr: Avant 1970, Flink arrondit une fraction de seconde vers le haut.
    mend:
      flink: year(CAST($1 AS DATE))
  - call: cast(t AS DATE) + INTERVAL '1' HOUR
    on: {t: "2024-01-15 08:00:00"}
    spark: 2024-01-15T01:00:00.000Z
    flink: 2024-01-15
    why: On Spark a date then becomes a timestamp, and on Flink it stays a date.
    fr: Sur Spark, une date devient alors un timestamp ; sur Flink, elle reste une date.
    mend:
      flink: CAST($1 AS TIMESTAMP) + $2
  - call: timestampadd(DAY, 1, cast(t AS DATE))
    on: {t: "2024-01-31 08:00:00"}
    spark: 2024-02-01T00:00:00.000Z
    flink: 2024-02-01
    why: On Spark a date then becomes a timestamp, and on Flink it stays a date.
    fr: Sur Spark, une date devient alors un timestamp ; sur Flink, elle reste une date.
    mend:
      flink: CAST($0 AS TIMESTAMP)
  - call: timestampdiff(MONTH, cast(t AS TIMESTAMP), TIMESTAMP '2024-04-30 12:00:00')
    on: {t: "2024-03-31 00:00:00"}
    spark: 0
    flink: 1
    why: Flink counts a month as whole at its last day, and Spark only at the same day's number. The mend counts calendar units.
    fr: Flink compte un mois entier dès son dernier jour, et Spark au même quantième seulement. La correction compte en unités du calendrier.
    mend:
      both: (year($2) - year($1)) * 12 + month($2) - month($1)
  - call: timestampdiff(YEAR, cast(t AS TIMESTAMP), TIMESTAMP '2025-02-28 00:00:00')
    on: {t: "2024-02-29 00:00:00"}
    spark: 0
    flink: 1
    why: Flink counts a month as whole at its last day, and Spark only at the same day's number. The mend counts calendar units.
    fr: Flink compte un mois entier dès son dernier jour, et Spark au même quantième seulement. La correction compte en unités du calendrier.
    mend:
      both: year($2) - year($1)

Aggregates:
  - call: avg(i)
    on: {i: [1, 2, null]}
    spark: 1.5
    flink: 1
    why: Flink's result keeps the type of its column.
    fr: Le résultat de Flink garde le type de sa colonne.
    mend:
      flink: avg(CAST($1 AS DOUBLE))
  - call: sum(i)
    on: {i: [2147483647, 2147483647, null]}
    spark: 4294967294
    flink: "-2"
    why: Flink's sum of INT is an INT, and wraps around.
    fr: Sur Flink, une somme d’INT est un INT, et repart de l’autre borne.
    mend:
      flink: sum(CAST($1 AS BIGINT))
  - call: sum(b)
    on: {b: [9223372036854775807, 1, null]}
    spark: fails
    flink: "-9223372036854775808"
    older: {spark: {3.5: "-9223372036854775808"}}
    why: Spark's ANSI mode fails on an overflow, and Flink wraps around.
    fr: En mode ANSI, Spark échoue sur un dépassement de capacité, et Flink repart de l’autre borne.
    mend:
      both: sum(CAST($1 AS DECIMAL(19, 0)))
  - call: stddev(i)
    on: {i: [0, 3, null]}
    spark: 2.1213203435596424
    flink: 2
    why: Flink's result keeps the type of its column.
    fr: Le résultat de Flink garde le type de sa colonne.
    mend:
      flink: stddev(CAST($1 AS DOUBLE))
  - call: stddev_samp(i)
    on: {i: [0, 3, null]}
    spark: 2.1213203435596424
    flink: 2
    why: Flink's result keeps the type of its column.
    fr: Le résultat de Flink garde le type de sa colonne.
    mend:
      flink: stddev_samp(CAST($1 AS DOUBLE))
  - call: stddev_pop(i)
    on: {i: [0, 3, null]}
    spark: 1.5
    flink: 1
    why: Flink's result keeps the type of its column.
    fr: Le résultat de Flink garde le type de sa colonne.
    mend:
      flink: stddev_pop(CAST($1 AS DOUBLE))
  - call: variance(i)
    on: {i: [0, 3, null]}
    spark: 4.5
    flink: 4
    older: {flink: {1.20: "5", 2.0: "5", 2.1: "5", 2.2: "5"}}
    why: Flink's result keeps the type of its column.
    fr: Le résultat de Flink garde le type de sa colonne.
    mend:
      flink: variance(CAST($1 AS DOUBLE))
  - call: var_samp(i)
    on: {i: [0, 3, null]}
    spark: 4.5
    flink: 4
    older: {flink: {1.20: "5", 2.0: "5", 2.1: "5", 2.2: "5"}}
    why: Flink's result keeps the type of its column.
    fr: Le résultat de Flink garde le type de sa colonne.
    mend:
      flink: var_samp(CAST($1 AS DOUBLE))
  - call: var_pop(i)
    on: {i: [0, 3, null]}
    spark: 2.25
    flink: 2
    why: Flink's result keeps the type of its column.
    fr: Le résultat de Flink garde le type de sa colonne.
    mend:
      flink: var_pop(CAST($1 AS DOUBLE))
  - call: var_pop(m)
    on: {m: [1, 2, 2]}
    spark: 0.22222222222222224
    flink: 0.222222
    why: Flink's result keeps the type of its column.
    fr: Le résultat de Flink garde le type de sa colonne.
    mend:
      flink: var_pop(CAST($1 AS DOUBLE))
  - call: first_value(i)
    on: {i: [null, 1, 2]}
    spark: "null"
    flink: 1
    why: Flink skips nulls, and Spark does not.
    fr: Flink ignore les nulls, et Spark non.
    mend:
      spark: first_value($1, true)
  - call: last_value(i)
    on: {i: [1, 2, null]}
    spark: "null"
    flink: 2
    why: Flink skips nulls, and Spark does not.
    fr: Flink ignore les nulls, et Spark non.
    mend:
      spark: last_value($1, true)
  - call: array_agg(i)
    on: {i: [1, 2, null]}
    spark: "[1,2]"
    flink: "[1,2,null]"
    why: Spark skips nulls, and Flink does not.
    fr: Spark ignore les nulls, et Flink non.
    mend:
      flink: array_agg($1) FILTER (WHERE $1 IS NOT NULL)
  - call: listagg(s)
    on: {s: [a, a, null]}
    spark: aa
    flink: a,a
    older: {spark: {3.5: unknown}}
    why: By default Spark puts nothing between the values, and Flink a comma.
    fr: Par défaut, Spark ne met rien entre les valeurs, et Flink une virgule.
    mend:
      spark: listagg($1, ',')
