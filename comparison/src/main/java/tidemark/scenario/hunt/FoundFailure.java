package tidemark.scenario.hunt;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import tidemark.errors.Refusal;
import tidemark.scenario.Scenario;
import tidemark.scenario.ScenarioRunner;
import tidemark.sides.JobFailure;
import tidemark.storedrun.RunFolder;

/** A side's job dies, of the same cause as on the whole input. */
record FoundFailure(JobFailure failure) implements Symptom {
    /** Runs the side again, since the job may have been edited since its run. */
    static FoundFailure of(Scenario whole, ScenarioRunner side, RunFolder folder) throws IOException {
        JobFailure failure = failure(whole, side, folder)
                .orElseThrow(() -> new Refusal("The side no longer fails on this input. Compare again."));
        if (failure(whole.withSteps(List.of(Scenario.Stage.IDLE)), side, folder).isPresent()) {
            throw new Refusal("No record is the cause, since " + failure.side().title()
                    + " fails with none. Compare again for its message.");
        }
        return new FoundFailure(failure);
    }

    private static Optional<JobFailure> failure(Scenario candidate, ScenarioRunner runner, RunFolder folder)
            throws IOException {
        try {
            runner.run(candidate, folder.layout().smallest(), folder);
            return Optional.empty();
        } catch (JobFailure failed) {
            return Optional.of(failed);
        }
    }

    @Override
    public List<Scenario> guesses(Scenario whole) {
        return whole.events().stream()
                .filter(event ->
                        failure.origin().equals(Optional.of(event.origin().toString())))
                .limit(1)
                .map(event -> whole.withSteps(List.of(new Scenario.Stage(false, List.of(event)))))
                .toList();
    }

    @Override
    public boolean isShownBy(Scenario candidate, ScenarioRunner runner, RunFolder folder) throws IOException {
        return failure(candidate, runner, folder).filter(failure::isLike).isPresent();
    }
}
