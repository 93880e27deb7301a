package tidemark.side;

import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.history.Change;
import tidemark.history.Step;
import tidemark.history.StepRow;
import tidemark.io.Disk;
import tidemark.notation.Names;
import tidemark.rows.Schema;

/**
 * What a job's tasks report of each step: their rows, and some figures. It is small files, since on a cluster the run
 * folder is all that they share. A step that runs again overwrites its own.
 */
public record Journal(URI folder) implements Serializable {
    public enum Figure {
        READ(Long::sum),
        WATERMARK(Math::min),
        BEHIND_WATERMARK(Long::sum),
        RETRACTIONS(Long::sum),
        DROPPED_ROWS(Long::sum),
        STATE_ROWS(Long::sum);

        /** Makes the step's figure of its parts. */
        @SuppressWarnings("ImmutableEnumChecker")
        private final BinaryOperator<Long> whole;

        Figure(BinaryOperator<Long> whole) {
            this.whole = whole;
        }
    }

    private static final String ROWS = "rows-";

    public void write(int step, int task, Schema schema, List<Change> emitted) throws IOException {
        if (!emitted.isEmpty()) {
            Change.in(of(step).resolve(ROWS + task), schema, emitted).write();
        }
    }

    public List<Change> emitted(int step, Schema schema) throws IOException {
        List<Change> emitted = new ArrayList<>();
        for (Path file : Disk.visible(of(step))) {
            if (Disk.name(file).startsWith(ROWS)) {
                emitted.addAll(Change.read(file, schema));
            }
        }
        return emitted;
    }

    public void note(int step, Figure figure, long value) throws IOException {
        note(step, figure, 0, value);
    }

    /** The figure of one input, or of one task. */
    public void note(int step, Figure figure, int part, long value) throws IOException {
        Disk.replace(of(step).resolve(Names.of(figure) + "-" + part), text -> text.write(Long.toString(value)));
    }

    public @Nullable Long noted(int step, Figure figure) throws IOException {
        List<Long> values = new ArrayList<>();
        for (Path file : Disk.visible(of(step))) {
            if (Disk.name(file).startsWith(Names.of(figure))) {
                values.add(Long.valueOf(Files.readString(file)));
            }
        }
        return values.stream().reduce(figure.whole).orElse(null);
    }

    /** Adds a step's counts to those of the steps before it. */
    void addCounts(int step, Map<Figure, Long> totals) throws IOException {
        for (Figure figure : List.of(Figure.BEHIND_WATERMARK, Figure.RETRACTIONS)) {
            Long count = noted(step, figure);
            if (count != null) {
                totals.merge(figure, count, Long::sum);
            }
        }
    }

    StepRow row(Step step) throws IOException {
        int number = step.number();
        Long read = noted(number, Figure.READ);
        if (read == null) {
            throw new Refusal("its report of step " + number + " is missing from " + Path.of(folder));
        }
        return new StepRow(
                step,
                read,
                noted(number, Figure.WATERMARK),
                noted(number, Figure.DROPPED_ROWS),
                noted(number, Figure.STATE_ROWS));
    }

    /** Those of which anything was reported, in order. */
    List<Integer> steps() throws IOException {
        return Disk.visible(Path.of(folder)).stream()
                .map(step -> Integer.valueOf(Disk.name(step)))
                .sorted()
                .toList();
    }

    /** Drops what a killed run reported of the steps that its checkpoint does not hold. */
    public void forgetFrom(int step) throws IOException {
        for (int reported : steps()) {
            if (reported >= step) {
                Disk.delete(of(reported));
            }
        }
    }

    private Path of(int step) {
        return Path.of(folder).resolve(Integer.toString(step));
    }
}
