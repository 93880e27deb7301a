package tidemark.runfolder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tidemark.errors.Refusal;
import tidemark.io.Csv;
import tidemark.job.Job;

/** Which lines of the user's files a step's records were. They are kept as spans of consecutive lines. */
public final class Origins {
    public static final List<String> SPAN_COLUMNS = List.of("file", "first_line", "records");

    public interface Reader {
        void read(String file, long line, String record) throws IOException;
    }

    private Origins() {}

    public static void forEach(Layout layout, int step, Path stepFile, Reader records) throws IOException {
        try (BufferedReader lines =
                new BufferedReader(new InputStreamReader(Files.newInputStream(stepFile), UTF_8), 1 << 16)) {
            Csv.forEach(Files.newBufferedReader(layout.origins(step)), SPAN_COLUMNS, span -> {
                String name = Csv.unguard(span.get(0));
                long first = Long.parseLong(span.get(1));
                long end = first + Long.parseLong(span.get(2));
                for (long number = first; number < end; number++) {
                    String line = lines.readLine();
                    if (line == null) {
                        throw new Refusal(stepFile + " is shorter than when it was written.");
                    }
                    records.read(name, number, line);
                }
            });
        }
    }

    /** As {@code orders.jsonl:3}, the first of a step's records that is this one. */
    public static Optional<String> of(Layout layout, Job job, int step, String record) throws IOException {
        List<String> found = new ArrayList<>();
        forEach(layout, step, layout.steps(job).released(step).orElseThrow(), (file, line, each) -> {
            if (found.isEmpty() && each.equals(record)) {
                found.add(file + ":" + line);
            }
        });
        return found.stream().findFirst();
    }
}
