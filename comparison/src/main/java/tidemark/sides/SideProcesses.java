package tidemark.sides;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tidemark.installation.EngineVersion;
import tidemark.installation.Installation;
import tidemark.installation.Preparation;
import tidemark.job.Side;
import tidemark.protocol.Reply;
import tidemark.runfolder.Layout;

/** The sides' JVMs, each started once, with the archives of their classes. */
final class SideProcesses implements Closeable {
    /** Starting Flink is most of a short run's work, so the TPs' two sides share that. A user's sides never do. */
    private static final List<Side> SHARING = List.of(Side.FLINK_TABLE, Side.FLINK_DATASTREAM);

    /** The first of its sides loads the most classes. */
    private final class Jvm {
        final List<Side> sides;
        final SideCommand command;
        final ClassArchive archive;
        final Set<Side> finishedARun = new HashSet<>();
        final SideProcess process;

        Jvm(List<Side> sides, Workload workload, BiConsumer<Side, Reply> replies) throws IOException {
            this.sides = sides;
            command = SideCommand.of(sides.get(0), installation, engines, preparation);
            archive = ClassArchive.of(command);
            process = new SideProcess(
                    command,
                    workload,
                    archive.jvmOptions(),
                    reply -> sides.stream()
                            .filter(side -> reply.side().equals(Reply.ALL)
                                    || reply.side().equals(side.name()))
                            .forEach(side -> replies.accept(side, reply)));
        }
    }

    private final Installation installation;
    private final Engines engines;
    private final Preparation preparation;
    private final List<Jvm> jvms = new ArrayList<>();
    private final ClassSaver saver = new ClassSaver();
    private boolean anyRunFinished;

    SideProcesses(Installation installation, Engines engines, Preparation preparation) {
        this.installation = installation;
        this.engines = engines;
        this.preparation = preparation;
    }

    /** Starts JVMs for those of these sides that have none, and does not wait for them. */
    void open(List<Side> sides, Workload workload, BiConsumer<Side, Reply> replies) throws IOException {
        for (Side side : sides) {
            if (find(side).isEmpty()) {
                boolean shares = workload != Workload.LONG
                        && SHARING.contains(side)
                        && SHARING.stream()
                                .allMatch(each ->
                                        sides.contains(each) && find(each).isEmpty());
                jvms.add(new Jvm(shares ? SHARING : List.of(side), workload, replies));
            }
        }
        saver.start(Stream.concat(jvms.stream().map(jvm -> jvm.archive), ClassArchive.ofCommand().stream())
                .toList());
    }

    void logTo(Layout run, List<Side> sides) throws IOException {
        for (Jvm jvm : jvms) {
            List<Side> served = sides.stream().filter(jvm.sides::contains).toList();
            if (!served.isEmpty()) {
                jvm.process.logTo(run, served);
            }
        }
    }

    SideProcess of(Side side) {
        return find(side).orElseThrow().process;
    }

    /** The side, with any that shares its JVM. */
    String titles(Side side) {
        return find(side).orElseThrow().sides.stream().map(Side::title).sorted().collect(Collectors.joining(" and "));
    }

    EngineVersion version(Side side) {
        return find(side).orElseThrow().command.jars().version();
    }

    void noteFinishedRun(Side side) {
        find(side).orElseThrow().finishedARun.add(side);
        anyRunFinished = true;
    }

    private Optional<Jvm> find(Side side) {
        return jvms.stream().filter(jvm -> jvm.sides.contains(side)).findFirst();
    }

    /** Does not wait: a JVM takes a third of a second to leave. */
    void askToEnd() {
        jvms.forEach(jvm -> jvm.process.askToEnd());
    }

    /** Ends the JVMs. The next {@link #open} starts new ones. */
    void stop() throws IOException {
        askToEnd();
        for (Jvm jvm : jvms) {
            jvm.process.awaitEnd();
            jvm.archive.keepList(jvm.finishedARun.containsAll(jvm.sides));
        }
        jvms.clear();
    }

    /** Ends them for good. A refusal does not wait for the saving of classes. */
    @Override
    public void close() throws IOException {
        if (!anyRunFinished) {
            saver.cancel();
        } else if (saver.hasBegun()) {
            preparation.tell(Preparation.Stage.SAVING, "", 0);
        }
        try {
            stop();
        } finally {
            saver.await();
        }
    }
}
