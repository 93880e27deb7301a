package tidemark.flink.harness;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import tidemark.flink.clock.Progress;
import tidemark.flink.clock.StepClock;
import tidemark.flink.datastream.DataStreamLogs;
import tidemark.flink.datastream.DataStreamTrips;
import tidemark.flink.records.Change;
import tidemark.flink.records.WindowResult;
import tidemark.flink.sink.ChangelogSink;
import tidemark.flink.sink.WindowSink;
import tidemark.flink.table.TableLogs;
import tidemark.flink.table.TableLogsUpdates;
import tidemark.flink.table.TableTrips;
import tidemark.flink.table.Tables;
import tidemark.flink.table.ZoneConnector;
import tidemark.job.Job;
import tidemark.job.Settings;
import tidemark.job.Side;
import tidemark.side.Task;

/** Connects a task's job to its source, clock and sink. */
record Wiring(Task task, Progress progress, ChangelogSink changelog) {
    void connect(StreamExecutionEnvironment streams, boolean follow) throws IOException {
        DataStream<String> lines = StepSource.lines(streams, task, follow);
        StepClock clock = new StepClock(progress);
        Settings settings = task.settings();
        boolean trips = settings.job() == Job.TRIPS;
        if (task.side() == Side.FLINK_DATASTREAM) {
            if (trips) {
                DataStreamTrips.define(lines, clock, task.zones(), this::writeChanges);
            } else {
                DataStreamLogs.define(lines, clock, settings, this::writeWindows);
            }
            return;
        }
        Tables tables = new Tables(streams);
        if (trips) {
            Path zones = task.runFolder().resolve(Task.ZONES);
            TableTrips.define(
                    tables, lines, clock, ZoneConnector.table(zones), table -> writeChanges(tables.boroughs(table)));
        } else if (settings.appendsWindows()) {
            TableLogs.define(tables, lines, clock, settings, table -> writeWindows(tables.windows(table)));
        } else {
            TableLogsUpdates.define(tables, lines, clock, settings, table -> writeWindows(tables.windows(table)));
        }
    }

    private void writeWindows(DataStream<WindowResult> windows) {
        if (task.settings().appendsWindows()) {
            new WindowSink(task).attach(windows, progress);
        } else {
            writeChanges(windows);
        }
    }

    private <T extends Change> void writeChanges(DataStream<T> changes) {
        changelog.attach(changes, progress);
    }
}
