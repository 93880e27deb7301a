package tidemark.flink;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.TableEnvironment;

/** Runs each script that a line of its input names, as Flink's SQL client would, with no part of Tidemark. */
public final class StockScript {
    private StockScript() {}

    public static void main(String[] arguments) throws Exception {
        BufferedReader files = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String file = files.readLine(); file != null; file = files.readLine()) {
            TableEnvironment tables = TableEnvironment.create(Configuration.fromMap(Map.of(
                    "parallelism.default", "1",
                    "table.local-time-zone", "UTC",
                    "rest.bind-address", "127.0.0.1",
                    "jobmanager.bind-host", "127.0.0.1",
                    "taskmanager.bind-host", "127.0.0.1")));
            for (String statement : Files.readString(Path.of(file)).strip().split(";", -1)) {
                tables.executeSql(statement).await();
            }
            System.out.println("ran " + file);
        }
    }
}
