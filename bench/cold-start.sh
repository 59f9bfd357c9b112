#!/usr/bin/env bash
# Times a query on a small CSV file from a cold start: ./colonnade beside a fresh JVM that asks DuckDB.
# They run by turns, 11 times each, and must give the same answer.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
work=$root/target/cold-start
# shellcheck source=cli/src/main/sh/find-jdk.sh
. "$root/cli/src/main/sh/find-jdk.sh"
find_jdk || { echo "$no_jdk_advice" >&2 && exit 1; }

mkdir -p "$work"
cd "$work"
version=$(sed -n 's|.*<duckdb.version>\(.*\)</duckdb.version>|\1|p' "$root/pom.xml")
jar=duckdb_jdbc-$version.jar
[ -f "$jar" ] || mvn --batch-mode --quiet dependency:copy -Dartifact="org.duckdb:duckdb_jdbc:$version" -DoutputDirectory=.

cat >Ask.java <<'JAVA'
void main(String[] arguments) throws Exception {
    try (var connection = java.sql.DriverManager.getConnection("jdbc:duckdb:")) {
        var rows = connection.createStatement().executeQuery(arguments[0]);
        while (rows.next()) {
            IO.println(rows.getString(1) + "," + rows.getString(2) + "," + rows.getString(3));
        }
    }
}
JAVA
"$jdk/bin/javac" -XDstringConcat=inline Ask.java
awk 'BEGIN { print "city,fare,seats"; for (i = 0; i < 1000; i++) print "city " i % 7 "," i % 50 + 0.25 "," i % 4 }' >trips.csv
query="SELECT city, count(*), sum(fare) FROM 'trips.csv' WHERE seats > 0 GROUP BY city ORDER BY city"

colonnade() { "$root/colonnade" query "$query"; }
duckdb() { "$jdk/bin/java" --enable-native-access=ALL-UNNAMED -cp ".:$jar" Ask "$query"; }

colonnade | tail -n +2 >answer.csv
duckdb | diff answer.csv -

TIMEFORMAT=%R
rm -f ./*.times
for _ in {1..11}; do
    for engine in colonnade duckdb; do
        { time $engine >/dev/null; } 2>>$engine.times
    done
done
for engine in colonnade duckdb; do
    echo "$engine: a median of $(sort -n $engine.times | sed -n 6p) s"
done
