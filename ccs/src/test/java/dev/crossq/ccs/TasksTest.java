package dev.crossq.ccs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class TasksTest {
    private final Activity activity = new Activity(Listener.SILENT, false);

    @Test
    void aTaskThatIgnoresTheStopIsLeftBehind() {
        Tasks.run(activity::close);
        assertThatThrownBy(() -> Tasks.joinOrAbandon(new CompletableFuture<>(), activity))
                .hasRootCauseMessage("cancelled");
    }

    @Test
    void aTaskThatIsClosingSomethingOnAClusterIsAwaited() {
        Activity sequel = activity.sequel();
        CompletableFuture<String> task = new CompletableFuture<>();
        Tasks.run(() -> sequel.requesting(() -> {
            activity.close();
            sequel.pause(Duration.ofSeconds(1));
            return task.complete("closed");
        }));
        assertThat(Tasks.joinOrAbandon(task, activity)).isEqualTo("closed");
    }
}
