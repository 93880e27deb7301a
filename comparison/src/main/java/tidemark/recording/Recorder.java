package tidemark.recording;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import tidemark.errors.Refusal;
import tidemark.history.Step;

/**
 * Adds steps to a recording. They count once {@link #commit} has written the schedule, and the engines see them only
 * when they are released after that. A kill at any moment therefore leaves no half-recorded step.
 */
public final class Recorder {
    /** Spark takes a quarter of an hour for so many. */
    public static final int MOST_STEPS = 5_000;

    private final Recording before;
    private final List<Schedule.Entry> entries;

    private final PartitionNumbers partitions;
    private int committed;

    public Recorder(Recording before) {
        this.before = before;
        entries = new ArrayList<>(before.schedule().entries());
        committed = entries.size();
        partitions = new PartitionNumbers(before.partitions());
    }

    public Schedule schedule() {
        return new Schedule(entries);
    }

    /** The recording with every step written so far, committed or not. */
    public Recording draft() {
        return new Recording(before.layout(), before.job(), schedule(), partitions.partitions());
    }

    /** Gives a partition's number. A new one counts from the first step that the engines have not had, even if its records come later. */
    public int declare(String stream, String partition) {
        return partitions.number(stream, partition, committed);
    }

    /** Declares the partitions that a stream's files or topic have from this step on, unless its records name their own. */
    public void split(String stream, Collection<String> names) {
        if (!before.job().splitsByValue(stream)) {
            names.forEach(name -> partitions.number(stream, name, entries.size()));
        }
    }

    void add(Schedule.Entry entry) {
        entries.add(entry);
    }

    /** Forgets the steps from this one on, none of which is committed. */
    public void discardFrom(int step) throws IOException {
        for (Schedule.Entry entry : entries.subList(step, entries.size())) {
            Files.delete(before.steps().file(entry.step()));
            Files.deleteIfExists(before.layout().origins(entry.step().number()));
            Files.deleteIfExists(before.layout().partitionsIn(entry.step().number()));
            Files.deleteIfExists(before.layout().rejections(entry.step()));
        }
        entries.subList(step, entries.size()).clear();
    }

    public Batch batch() throws IOException {
        if (entries.size() >= MOST_STEPS) {
            throw new Refusal("The schedule has more than the limit of " + MOST_STEPS
                    + " steps. Put more files or lines in each batch.");
        }
        return new Batch(
                this, before.job(), before.layout(), Step.after(schedule().steps(), false));
    }

    public void idle() throws IOException {
        Step step = Step.after(schedule().steps(), true);
        before.steps().stage(step).close();
        entries.add(new Schedule.Entry(step, List.of(), Map.of(), Map.of(), Map.of(), 0, 0));
    }

    /** A finished run ends with an idle step, in which the last watermark closes its windows. */
    public void finish() throws IOException {
        if (schedule().endsWithBatch()) {
            idle();
        }
    }

    public Recording commit() throws IOException {
        draft().writeRejected(before.layout().rejected());
        partitions.partitions().write(before.layout());
        schedule().write(before.layout().schedule());
        committed = entries.size();
        return draft();
    }
}
