package tidemark.program;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.job.Source;
import tidemark.usercode.Compiled;

/** One run of a program, in a thread of its own, until it first waits for its job or comes to its end. */
public final class ProgramRun {
    /** The side's {@code --timeout}, in milliseconds. A program is given up before its side would be. */
    public static final String TIMEOUT_PROPERTY = "tidemark.timeout";

    private static final Duration LOOK_EVERY = Duration.ofMillis(100);

    /** A program that has started its job and then sleeps for so long waits for that job. */
    private static final Duration LONGEST_NAP = Duration.ofSeconds(10);

    public interface Main {
        void run() throws Exception;
    }

    /** It unwinds a program that waits. Being an error, it passes the usual catch. */
    private static final class Waits extends Error {
        Waits() {
            super("The program waits for its job", null, false, false);
        }
    }

    private final CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();
    private volatile boolean started;
    private volatile @Nullable String cutShortAt;

    /** Calls the {@code main} of a Java or Scala program. */
    public static Main mainOf(Source source) {
        Source.Launch launch = requireNonNull(source.launch());
        return () -> {
            Method main;
            try {
                main = Compiled.of(source).load(launch.mainClass()).getMethod("main", String[].class);
            } catch (ClassNotFoundException | NoSuchMethodException missing) {
                throw new Refusal("it has no class " + launch.mainClass() + " with a public static void main", missing);
            }
            main.setAccessible(true);
            main.invoke(null, (Object) launch.arguments().toArray(String[]::new));
        };
    }

    /** Returns once the program waits or has ended, and throws what it threw before that. */
    public void run(Interception calls, Main main) throws InterruptedException {
        Thread thread = new Thread(
                () -> {
                    try {
                        calls.enter();
                        main.run();
                        end();
                    } catch (Throwable failure) {
                        fail(failure);
                    }
                },
                "program");
        thread.setDaemon(true);
        thread.start();
        try {
            await(thread);
        } finally {
            calls.leave();
        }
    }

    private void await(Thread thread) throws InterruptedException {
        long patience = Long.getLong(TIMEOUT_PROPERTY, Long.MAX_VALUE) / 4 * 3;
        long napMillis = 0;
        for (long waited = 0;
                waited < patience && napMillis < LONGEST_NAP.toMillis();
                waited += LOOK_EVERY.toMillis()) {
            try {
                ended.get(LOOK_EVERY.toMillis(), TimeUnit.MILLISECONDS);
                return;
            } catch (ExecutionException failure) {
                throw new IllegalStateException(failure.getCause());
            } catch (TimeoutException notYet) {
                StackTraceElement[] calls = thread.getStackTrace();
                boolean naps = thread.getState() != Thread.State.RUNNABLE
                        && Stream.of(calls)
                                .anyMatch(call -> call.getMethodName().equals("main"))
                        && Stream.of(calls)
                                .noneMatch(call -> call.getClassName().startsWith("org.apache."));
                napMillis += naps && started ? LOOK_EVERY.toMillis() : 0;
            }
        }
        if (napMillis < LONGEST_NAP.toMillis()) {
            Refusal stuck = new Stuck();
            stuck.setStackTrace(thread.getStackTrace());
            throw stuck;
        }
        takeForAWait("sleep");
        end();
    }

    /** The program neither returned nor waited for a job. */
    public static final class Stuck extends Refusal {
        public static final String MESSAGE =
                "it never returns, and is still here when --timeout runs out. It must start its job, and end or wait for that";

        Stuck() {
            super(MESSAGE);
        }
    }

    /** The program has started an output. */
    public void started() {
        started = true;
    }

    public boolean hasStarted() {
        return started;
    }

    /** For a call that may be a wait, or may have had more outputs after it. */
    public void takeForAWait(String call) {
        if (!hasEnded()) {
            cutShortAt = call;
        }
    }

    public Optional<String> cutShortAt() {
        return Optional.ofNullable(cutShortAt);
    }

    public void end() {
        ended.complete(null);
    }

    public void fail(Throwable failure) {
        ended.completeExceptionally(failure);
    }

    public boolean hasEnded() {
        return ended.isDone();
    }

    /** Ends the run, for a handler to throw. */
    public Error waits() {
        end();
        return new Waits();
    }
}
