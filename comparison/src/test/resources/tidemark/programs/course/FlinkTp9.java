import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;

public class FlinkTp9 {
    public static void main(String[] arguments) {
        TableEnvironment tables = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
        tables.executeSql("""
                CREATE TABLE trips (PULocationID INT, total_amount DOUBLE)
                WITH ('connector' = 'filesystem', 'path' = 'stream/courses', 'format' = 'json', 'source.monitor-interval' = '5s')
                """);
        tables.executeSql("""
                CREATE TABLE zones (LocationID INT, Borough STRING)
                WITH ('connector' = 'jdbc', 'url' = 'jdbc:postgresql://db.invalid/taxis', 'table-name' = 'taxi_zone_lookup')
                """);
        tables.executeSql("""
                SELECT Borough, count(*) AS courses, round(sum(total_amount), 2) AS ca
                FROM trips JOIN zones ON PULocationID = LocationID
                GROUP BY Borough
                """).print();
    }
}
