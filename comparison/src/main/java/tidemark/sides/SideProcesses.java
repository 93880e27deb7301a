package tidemark.sides;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import tidemark.job.Side;
import tidemark.side.Reply;
import tidemark.text.Lists;

/** The sides' JVMs, each started once, with the archives of their classes. */
final class SideProcesses implements Closeable {
    private final Installation installation;
    private final Engines engines;
    private final Runnable beforeSaving;
    private final Map<Side, SideProcess> running = new HashMap<>();
    private final Map<Side, ClassArchive> archives = new HashMap<>();

    /** Those whose classes are to be saved first. That takes a while, so it waits until their input is accepted. */
    private final Map<Side, Starter> postponed = new LinkedHashMap<>();

    private final Set<Side> finishedARun = new HashSet<>();
    private final Set<String> startedHere = new HashSet<>();

    private interface Starter {
        SideProcess start() throws IOException;
    }

    SideProcesses(Installation installation, Engines engines, Runnable beforeSaving) {
        this.installation = installation;
        this.engines = engines;
        this.beforeSaving = beforeSaving;
    }

    /** Starts the side's JVM unless it is running, and does not wait for it. */
    void open(Side side, Workload workload, Consumer<Reply> replies) throws IOException {
        if (running.containsKey(side)) {
            return;
        }
        ClassArchive archive = new ClassArchive(installation, side);
        archives.put(side, archive);
        Starter starter = () -> new SideProcess(
                side,
                installation,
                engines.deployment(side),
                Lists.join(workload.jvmOptions(), archive.jvmOptions()),
                replies);
        if (archive.isDue() && !startedHere.contains(side.kind())) {
            postponed.put(side, starter);
        } else {
            startedHere.add(side.kind());
            running.put(side, starter.start());
        }
    }

    /** Tells whether there were any. */
    boolean startPostponed() throws IOException {
        if (postponed.isEmpty()) {
            return false;
        }
        beforeSaving.run();
        Map<String, ClassArchive> byKind = new LinkedHashMap<>();
        postponed.keySet().forEach(side -> byKind.put(side.kind(), requireNonNull(archives.get(side))));
        List.copyOf(byKind.values()).parallelStream().forEach(ClassArchive::make);
        for (Map.Entry<Side, Starter> side : postponed.entrySet()) {
            running.put(side.getKey(), side.getValue().start());
        }
        postponed.clear();
        return true;
    }

    SideProcess of(Side side) {
        return requireNonNull(running.get(side));
    }

    void noteFinishedRun(Side side) {
        finishedARun.add(side);
    }

    /** Ends the JVMs. The next {@link #open} starts new ones. */
    @Override
    public void close() throws IOException {
        running.values().forEach(SideProcess::askToEnd);
        for (Map.Entry<Side, SideProcess> side : running.entrySet()) {
            side.getValue().awaitEnd();
            requireNonNull(archives.get(side.getKey())).keepList(finishedARun.contains(side.getKey()));
        }
        running.clear();
        postponed.clear();
        finishedARun.clear();
    }
}
