package tidemark.run;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import tidemark.report.Console;
import tidemark.side.Interrupts;
import tidemark.sides.EngineShutdown;
import tidemark.verdict.Status;

/** When a live run's next trigger falls, and when the run ends: on Ctrl-C, or once it has watched its input for long enough. */
final class LiveTimer {
    private final Plan.Live live;
    private final Console console;
    private final CountDownLatch stop = new CountDownLatch(1);
    private long nanosLeft;
    private long watchingSince;
    private long trigger = System.nanoTime();

    LiveTimer(Plan.Live live, Console console) {
        this.live = live;
        this.console = console;
        nanosLeft = live.duration().toNanos();
    }

    void listenForCtrlC() {
        Interrupts.onInterruptOrTermination(this::askToStop);
    }

    void startWatching() {
        watchingSince = System.nanoTime();
        trigger = Math.max(trigger, watchingSince);
    }

    void stopWatching() {
        nanosLeft -= System.nanoTime() - watchingSince;
    }

    boolean isOver() {
        return System.nanoTime() - watchingSince >= nanosLeft || stop.getCount() == 0;
    }

    /** True once for each trigger. Before the next is due, it waits for at most this long, and is false. */
    boolean triggers(Duration rest) throws InterruptedException {
        long early = trigger - System.nanoTime();
        if (early > 0) {
            boolean unused = stop.await(Math.min(rest.toNanos(), early), TimeUnit.NANOSECONDS);
            return false;
        }
        trigger = Math.max(trigger + live.trigger().toNanos(), System.nanoTime());
        return true;
    }

    private void askToStop() {
        console.note("");
        if (stop.getCount() == 0) {
            console.note(console.messages().get("live.left"));
            EngineShutdown.now(Status.UNKNOWN.exitCode());
        }
        console.note(console.messages().get("live.finishing"));
        stop.countDown();
    }
}
