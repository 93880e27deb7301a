package tidemark.intake;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;
import tidemark.errors.Refusal;
import tidemark.intake.formats.Entry;
import tidemark.io.Fingerprint;
import tidemark.job.StepFormat;
import tidemark.notation.Percent;
import tidemark.recording.Batch;
import tidemark.recording.Recorder;
import tidemark.recording.Schedule;

/** One input's files on their way into batches: in name order, or merged by time. */
final class FileFeed implements Feed {
    private record Waiting(long turn, int rank, Path file) {}

    private final Delivery delivery;
    private final InputSpec spec;
    private final Percent mostRejected;
    private final Recorder recorder;
    private final StepFormat kind;
    private final Map<String, Fingerprint> fingerprints = new LinkedHashMap<>();
    private final Map<String, FileNotes> notes = new LinkedHashMap<>();

    /** The files that are begun and not finished. */
    private final Map<String, InputFile> open = new LinkedHashMap<>();

    /** The turn of each file's first record, so that a merge need not open it before. */
    private final Map<String, Long> firstTurns = new HashMap<>();

    private final Map<String, Span> covers = new LinkedHashMap<>();
    private final Map<String, String> partitions = new HashMap<>();
    private final List<String> earlierPartitions;

    private final Deque<Path> byName;
    private Queue<Waiting> byTime = new ArrayDeque<>();
    private long linesPerBatch;
    private long lines;
    private int batches;

    FileFeed(Delivery delivery, Percent mostRejected, Recorder recorder) {
        this.delivery = delivery;
        this.mostRejected = mostRejected;
        this.recorder = recorder;
        spec = delivery.spec();
        kind = recorder.draft().job().stepFormat();
        earlierPartitions = recorder.draft().partitions().names(spec.stream());
        byName = new ArrayDeque<>(delivery.files());
        linesPerBatch = delivery.batching() instanceof Batching.ByLines each ? each.lines() : Long.MAX_VALUE;
    }

    @Override
    public Map<String, Fingerprint> fingerprints() {
        return fingerprints;
    }

    @Override
    public Map<String, FileNotes> notes() {
        return notes;
    }

    private Map<String, Path> files() {
        Map<String, Path> files = new LinkedHashMap<>();
        delivery.files().forEach(file -> files.put(spec.name(file), file));
        return files;
    }

    @Override
    public boolean hasMore() {
        return !byName.isEmpty() || !byTime.isEmpty();
    }

    @Override
    public void fill(Batch batch) throws IOException {
        batches++;
        takeInOrder(
                batch,
                byName,
                delivery.batching() instanceof Batching.ByFiles each ? each.files() : Integer.MAX_VALUE,
                Map.of());
        takeMerged(batch, byTime, Map.of());
    }

    @Override
    public boolean wantsMerging() {
        return delivery.mayMerge() && Span.overlap(notes, file -> true).isPresent();
    }

    @Override
    public void rewind() throws IOException {
        boolean merging = wantsMerging();
        notes.clear();
        if (merging) {
            linesPerBatch = linesPerBatch < Long.MAX_VALUE
                    ? linesPerBatch
                    : Math.min((lines - 1) / batches + 1, kind.linesPerCut(lines));
            split();
            byTime = queue(delivery.files());
        } else {
            byName.addAll(delivery.files());
        }
    }

    private void split() {
        Map<String, String> lanes = FilePartitions.of(earlierPartitions, covers);
        partitions.putAll(lanes);
        recorder.split(spec.stream(), lanes.values());
    }

    /** Only their records can show which of the merged files are in one partition. */
    @Override
    public Set<String> prepare(Schedule schedule) throws IOException {
        Map<String, Path> merged = files();
        merged.keySet().retainAll(schedule.merged());
        for (Map.Entry<String, Path> each : merged.entrySet()) {
            try (InputFile file = new InputFile(each.getValue(), each.getKey(), spec.format(), mostRejected)) {
                file.count();
                covers.computeIfAbsent(file.name, name -> file.cover());
            }
        }
        split();
        return files().keySet();
    }

    @Override
    public void follow(Batch batch, Schedule.Entry entry) throws IOException {
        Map<String, Path> own = files();
        if (entry.files().stream().filter(own::containsKey).anyMatch(entry.mergedThrough()::containsKey)) {
            own.keySet().retainAll(entry.files());
            takeMerged(batch, queue(List.copyOf(own.values())), entry.mergedThrough());
        } else {
            Deque<Path> named = entry.files().stream()
                    .filter(own::containsKey)
                    .map(own::get)
                    .collect(Collectors.toCollection(ArrayDeque::new));
            takeInOrder(batch, named, Integer.MAX_VALUE, entry.through());
        }
    }

    @Override
    public void finish() {
        unfinished().ifPresent(file -> {
            throw new Refusal("The schedule ends in the middle of " + file + ". Add a step for the rest of it.");
        });
    }

    private Optional<String> unfinished() {
        return open.keySet().stream().findFirst();
    }

    /** Takes files off the queue until the batch is full. A file that is cut stays at its head. */
    private void takeInOrder(Batch batch, Deque<Path> waiting, int mostFiles, Map<String, Long> through)
            throws IOException {
        long before = lines;
        for (int taken = 0; taken < mostFiles && !waiting.isEmpty() && lines - before < linesPerBatch; taken++) {
            if (!open.isEmpty() && !open.containsKey(spec.name(waiting.element()))) {
                throw new Refusal("The schedule cuts " + unfinished().orElseThrow()
                        + ", so its next batch must go on with that file.");
            }
            InputFile file = open(waiting.element());
            long last = through.getOrDefault(file.name, Long.MAX_VALUE);
            batch.from(file.name);
            for (Entry entry = file.peek(); entry != null; entry = file.peek()) {
                if (lines - before == linesPerBatch || entry.line() > last) {
                    batch.cut();
                    return;
                }
                copy(file, entry, batch);
            }
            finish(file);
            waiting.remove();
        }
    }

    private Queue<Waiting> queue(List<Path> files) throws IOException {
        Queue<Waiting> queue =
                new PriorityQueue<>(Comparator.comparingLong(Waiting::turn).thenComparingInt(Waiting::rank));
        for (Path file : files) {
            Long first = open.containsKey(spec.name(file)) ? null : firstTurns.get(spec.name(file));
            queue.add(new Waiting(first == null ? open(file).turn() : first, queue.size(), file));
        }
        return queue;
    }

    /** Takes the earliest of the files' next records, again and again. Each file's own order stays. */
    private void takeMerged(Batch batch, Queue<Waiting> queue, Map<String, Long> through) throws IOException {
        Map<Path, InputFile> files = new HashMap<>();
        long before = lines;
        while (!queue.isEmpty() && lines - before < linesPerBatch) {
            Waiting next = queue.remove();
            InputFile file = files.containsKey(next.file()) ? files.get(next.file()) : open(next.file());
            files.put(next.file(), file);
            Entry entry = file.peek();
            if (entry != null && entry.line() > through.getOrDefault(file.name, Long.MAX_VALUE)) {
                continue;
            }
            batch.fromMerged(file.name);
            if (entry != null) {
                copy(file, entry, batch);
            }
            if (file.peek() == null) {
                finish(file);
            } else {
                queue.add(new Waiting(file.turn(), next.rank(), next.file()));
            }
        }
    }

    private InputFile open(Path path) throws IOException {
        String name = spec.name(path);
        if (notes.containsKey(name)) {
            throw new Refusal("The schedule takes " + name + " twice.");
        }
        InputFile file = open.get(name);
        if (file == null) {
            fingerprints.put(name, Fingerprint.of(path));
            file = new InputFile(path, name, spec.format(), mostRejected);
            open.put(name, file);
            firstTurns.put(name, file.turn());
            partitions.computeIfAbsent(name, unmerged -> FilePartitions.nearest(earlierPartitions, name));
        }
        return file;
    }

    private void copy(InputFile file, Entry entry, Batch batch) throws IOException {
        entry.addTo(batch, partitions.getOrDefault(file.name, ""));
        file.advance();
        lines++;
    }

    private void finish(InputFile file) throws IOException {
        if (Files.size(file.path) != requireNonNull(fingerprints.get(file.name)).bytes()) {
            throw new Refusal(file.path + " changed while it was being read. Run on a copy, or when it is complete.");
        }
        file.requireReadable();
        open.remove(file.name);
        notes.put(
                file.name,
                file.notes(
                        kind.timed(),
                        spec.address().equals(new Address.OnDisk(file.path)) ? file.name : spec.prefix()));
        covers.computeIfAbsent(file.name, name -> file.cover());
    }

    @Override
    public void close() throws IOException {
        for (InputFile file : open.values()) {
            file.close();
        }
    }
}
