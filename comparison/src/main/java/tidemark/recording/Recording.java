package tidemark.recording;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PrimitiveIterator;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import tidemark.errors.Refusal;
import tidemark.history.Step;
import tidemark.io.Csv;
import tidemark.io.Disk;
import tidemark.job.Job;
import tidemark.runfolder.Layout;
import tidemark.runfolder.Origins;
import tidemark.runfolder.Partitions;
import tidemark.runfolder.StepFolder;

/** The steps in a run folder, which can be read again with each record's origin. */
public record Recording(Layout layout, Job job, Schedule schedule, Partitions partitions) {

    public record Rejection(Origin origin, String reason) {}

    public interface RecordReader {
        void read(Origin origin, Step step, String record) throws IOException;
    }

    public static Recording open(Layout layout, Job job) throws IOException {
        Schedule schedule = Files.exists(layout.schedule()) ? Schedule.read(layout.schedule()) : Schedule.EMPTY;
        return new Recording(
                layout,
                job,
                schedule,
                Partitions.read(layout, schedule.entries().size()));
    }

    public Recording movedTo(Layout other) {
        return new Recording(other, job, schedule, partitions);
    }

    public StepFolder steps() {
        return layout.steps(job);
    }

    public void replay(RecordReader records, Consumer<Step> endOfStep) throws IOException {
        replayFrom(0, records, endOfStep);
    }

    /** Each record of the first so many steps. */
    public void forEach(int steps, Consumer<InputRecord> records) throws IOException {
        long[] position = {0};
        for (Step each : schedule.steps().subList(0, steps)) {
            if (!each.idle()) {
                replay(
                        each,
                        (origin, step, line) -> records.accept(new InputRecord(position[0]++, origin, step, line)));
            }
        }
    }

    public void replayFrom(int firstStep, RecordReader records, Consumer<Step> endOfStep) throws IOException {
        for (Step step : schedule.steps().subList(firstStep, schedule.entries().size())) {
            if (!step.idle()) {
                replay(step, records);
            }
            endOfStep.accept(step);
        }
    }

    public void replay(Step step, RecordReader records) throws IOException {
        UnaryOperator<String> partitionOfNext = partitionsIn(step);
        Origins.forEach(
                layout,
                step.number(),
                steps().file(step),
                (file, line, record) ->
                        records.read(new Origin(file, line, partitionOfNext.apply(record)), step, record));
    }

    /** To be asked of each of the step's records in turn. */
    private UnaryOperator<String> partitionsIn(Step step) throws IOException {
        if (partitions.split().isEmpty()) {
            return record -> "";
        }
        PrimitiveIterator.OfInt numbers = IntStream.iterate(0, place -> place + 1)
                .map(Partitions.ofRecords(layout, step.number()))
                .iterator();
        return record -> {
            List<Partitions.Partition> own = partitions.of(job.streamOf(record));
            int number = numbers.nextInt();
            return own.size() > 1 ? own.get(number).name() : "";
        };
    }

    /** A line as the run names it. Its file may be given with the folders above that name. */
    public Origin resolve(Origin given) {
        return schedule.files().stream()
                .filter(name -> ("/" + given.file()).endsWith("/" + name))
                .max(Comparator.comparingInt(String::length))
                .or(() -> Optional.of(schedule.files().stream()
                                .filter(name -> name.endsWith("/" + given.file()))
                                .toList())
                        .filter(names -> names.size() == 1)
                        .map(names -> names.get(0)))
                .map(name -> new Origin(name, given.line()))
                .orElseThrow(() -> new Refusal("The run read no file or partition named " + given.file()
                        + ". Its first is " + schedule.files().iterator().next() + "."));
    }

    /** Why a line that no step holds was set aside. */
    public String whyRejected(Origin origin) throws IOException {
        return findRejection(origin::equals)
                .map(Rejection::reason)
                .orElseThrow(
                        () -> new Refusal(
                                origin
                                        + " is blank, a header, a tombstone, left out by --only, or past the end of what the run read."));
    }

    /** The first rejected line that passes the test. */
    public Optional<Rejection> findRejection(Predicate<Origin> wanted) throws IOException {
        for (Path file : rejections()) {
            List<Rejection> all = Csv.read(
                    Files.newBufferedReader(file),
                    List.of(),
                    cells -> new Rejection(
                            new Origin(Csv.unguard(cells.get(0)), Long.parseLong(cells.get(1))),
                            Csv.unguard(cells.get(2))));
            Optional<Rejection> found =
                    all.stream().filter(each -> wanted.test(each.origin())).findFirst();
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    public void writeRejected(Path list) throws IOException {
        Disk.replace(list, text -> {
            text.append("file,line,reason,text\n");
            for (Path file : rejections()) {
                try (Reader rows = Files.newBufferedReader(file)) {
                    rows.transferTo(text);
                }
            }
        });
    }

    private List<Path> rejections() {
        return schedule.entries().stream()
                .filter(entry -> entry.rejected() > 0)
                .map(entry -> layout.rejections(entry.step()))
                .toList();
    }
}
