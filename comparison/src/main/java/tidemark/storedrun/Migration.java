package tidemark.storedrun;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import tidemark.history.Step;
import tidemark.io.Disk;
import tidemark.io.Json;
import tidemark.job.Job;
import tidemark.job.StreamInput;
import tidemark.recording.Recording;
import tidemark.records.RecordLine;
import tidemark.rows.Row;
import tidemark.rows.Schema;

/** Brings an earlier run's steps to today's format. It may be killed, and run again. */
public final class Migration {
    private Migration() {}

    /** In format 2, a job folder's record was its input, its time and its row as JSON, with spaces between. */
    public static void apply(Manifest run, Recording recording) throws IOException {
        Job job = recording.job();
        if (run.format() > 2 || job.stepFormat().bare() != null) {
            return;
        }
        for (Step step : recording.schedule().steps()) {
            Path file = recording.steps().file(step);
            FileTime order = Files.getLastModifiedTime(file);
            Disk.replace(file, text -> {
                try (BufferedReader lines = Files.newBufferedReader(file)) {
                    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                        text.append(line.contains(RecordLine.SEPARATOR) ? line : current(job, line))
                                .append('\n');
                    }
                }
            });
            Files.setLastModifiedTime(file, order);
        }
    }

    private static String current(Job job, String line) {
        StreamInput input = job.input(line.substring(0, line.indexOf(' ')));
        JsonNode values = Json.exactly(line.substring(line.indexOf('{')));
        List<Schema.Column> columns = input.schema().columns();
        return input.line(Row.of(
                columns.size(),
                at -> columns.get(at).type().read(values.path(columns.get(at).name()))));
    }
}
