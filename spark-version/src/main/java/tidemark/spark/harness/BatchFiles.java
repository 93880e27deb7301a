package tidemark.spark.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import tidemark.format.Csv;
import tidemark.job.Job;
import tidemark.result.BoroughRow;
import tidemark.result.InBatch;
import tidemark.result.Measure;
import tidemark.schedule.Step;
import tidemark.side.Task;

/** The sink for update and complete modes: a file for each step, which a step run twice writes twice alike. */
record BatchFiles(Task task) {
    void write(Dataset<Row> batch, long step) throws IOException {
        Stream<Row> rows = batch.collectAsList().stream();
        if (task.settings().job() == Job.TRIPS) {
            Csv.write(file(step), BoroughRow.COLUMNS, rows.map(Rows::borough).map(BoroughRow::cells));
        } else {
            Csv.write(file(step), Measure.COLUMNS, rows.map(Rows::measure).map(Measure::cells));
        }
    }

    <T> List<InBatch<T>> read(List<Step> steps, List<String> columns, Function<List<String>, T> parser)
            throws IOException {
        List<InBatch<T>> rows = new ArrayList<>();
        for (Step step : steps) {
            Integer batch = step.batch();
            if (batch != null) {
                rows.addAll(Csv.read(file(step.number()), columns, cells -> new InBatch<>(batch, parser.apply(cells))));
            }
        }
        return rows;
    }

    private Path file(long step) {
        return task.work().resolve("emitted-" + step + ".csv");
    }
}
