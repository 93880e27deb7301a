package tidemark.flink.harness;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.runtime.state.AbstractKeyedStateBackend;
import org.apache.flink.runtime.state.ttl.TtlStateFactory;
import org.apache.flink.streaming.api.operators.InternalTimeServiceManager;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.KeyContext;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.history.NotTried;
import tidemark.program.PrivateFields;
import tidemark.side.Notes;

/**
 * A replay takes seconds, so it cannot show what hours would do. Every keyed operator's timers are watched from here, whichever
 * API made it: one on processing time is refused, and a state's TTL is noted.
 */
public record WallClock(Notes notes) {
    public static Refusal batchMode() {
        return new Refusal("it sets " + ExecutionOptions.RUNTIME_MODE.key()
                + ". In batch mode nothing is late, and there" + " are no steps to compare. Run it in streaming mode");
    }

    /** Flink 1 can put a whole job on the wall clock. */
    public static void requireEventTime(String characteristic) {
        if (!characteristic.equalsIgnoreCase("EventTime")) {
            throw new Refusal("its time characteristic is " + characteristic
                    + ", and a replay of a few seconds cannot show what hours would do. Use event time");
        }
    }

    public static void requireWatermarks(ReadableConfig job) {
        if (job.get(PipelineOptions.AUTO_WATERMARK_INTERVAL).isZero()) {
            throw new Refusal("it sets " + PipelineOptions.AUTO_WATERMARK_INTERVAL.key()
                    + " to 0, with which Flink emits no periodic watermark");
        }
    }

    <K> InternalTimeServiceManager<K> watch(InternalTimeServiceManager<K> timers, Object backend, KeyContext operator) {
        Runnable lookAtStates = backend instanceof AbstractKeyedStateBackend<?> states ? watch(states) : () -> {};
        return watched(InternalTimeServiceManager.class, timers, (method, result) -> {
            lookAtStates.run();
            return result instanceof InternalTimerService<?> service
                    ? withoutProcessingTime(service, operator)
                    : result;
        });
    }

    private static Object withoutProcessingTime(InternalTimerService<?> timers, KeyContext operator) {
        return watched(InternalTimerService.class, timers, (method, result) -> {
            if (method.equals("registerProcessingTimeTimer")) {
                throw new Refusal(
                        "its " + operator.getClass().getSimpleName() + " sets a timer on processing time, and a"
                                + " replay of a few seconds cannot show what hours would do. Use event time");
            }
            return result;
        });
    }

    /** A state may be made at any record, so they are looked at whenever there is a new one. */
    private Runnable watch(AbstractKeyedStateBackend<?> backend) {
        Map<String, Object> states = PrivateFields.read(backend, "keyValueStatesByName");
        AtomicInteger seen = new AtomicInteger();
        Runnable look = () -> {
            if (seen.get() != states.size()) {
                seen.set(states.size());
                states.forEach((name, state) -> {
                    if (state.getClass().getPackage().equals(TtlStateFactory.class.getPackage())) {
                        notes.add(NotTried.stateTtl(name, Duration.ofMillis(PrivateFields.<Long>read(state, "ttl"))));
                    }
                });
            }
        };
        backend.registerKeySelectionListener(key -> look.run());
        return look;
    }

    private interface AfterCall {
        @Nullable
        Object apply(String method, @Nullable Object result);
    }

    @SuppressWarnings("unchecked")
    private static <T> T watched(Class<? super T> type, T real, AfterCall after) {
        return (T) Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> {
            try {
                return after.apply(method.getName(), method.invoke(real, arguments));
            } catch (InvocationTargetException thrown) {
                throw requireNonNull(thrown.getCause());
            }
        });
    }
}
