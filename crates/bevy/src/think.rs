//! The system that ticks every agent.

use std::time::Duration;

use bevy_ecs::batching::BatchingStrategy;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{StaticSystemParam, SystemParam};
use bevy_time::{Time, Virtual};
use gumption::Behavior;

use crate::budget::{Place, Shares, next_turn};
use crate::worker::Crew;
use crate::{Agent, AgentNotice, Cx, Params, PlanningBudget, Species};

/// Fewer agents than this are not worth waking a thread for.
const MIN_BATCH: usize = 32;

pub(crate) fn think<S: Species>(
    mut agents: Query<(Entity, &mut Agent<S>)>,
    params: StaticSystemParam<S::Params>,
    mut clock: Clock,
    (budget, mut queue): (Option<Res<PlanningBudget<S>>>, Local<Vec<Place>>),
    mut crew: Local<Crew<S>>,
    mut notices: MessageWriter<AgentNotice<S>>,
    mut commands: Commands,
) {
    let Some(elapsed) = clock.lap() else { return };
    let elapsed = elapsed.as_nanos().try_into().unwrap_or(u64::MAX);
    let shares = budget.map(|budget| Shares::new(&budget, &agents, &mut queue));
    let (params, shared_crew) = (&*params, &*crew);
    let batches = BatchingStrategy::new().min_batch_size(MIN_BATCH);
    agents.par_iter_mut().batching_strategy(batches).for_each_init(
        || shared_crew.begin_shift(),
        |shift, (entity, agent)| {
            let Some(params) = S::Params::view(params, entity) else { return };
            let (agent, worker) = (agent.into_inner(), &mut shift.worker);
            let share = shares.as_ref().map_or(Some(u64::MAX), |all| all.of(entity, agent.turn));
            worker.planners.allowance = share.unwrap_or(0);
            agent.age_in_nanos = agent.age_in_nanos.saturating_add(elapsed);
            agent.status = Some({
                let (brain, mut cx) = Cx::split(entity, agent, params, worker);
                brain.tick(&mut cx)
            });
            agent.turn = next_turn(agent.turn, share.is_some(), worker.planners.settle());
            while let Some(notice) = agent.desk.next_notice() {
                worker.notices.push(AgentNotice { entity, notice });
            }
        },
    );
    crew.deliver(&mut notices, &mut commands);
}

/// Bevy's clock, as seen by a system that may not run in every frame.
#[derive(SystemParam)]
pub(crate) struct Clock<'w, 's> {
    time: Res<'w, Time>,
    game: Res<'w, Time<Virtual>>,
    last_lap: Local<'s, Option<Duration>>,
}

impl Clock<'_, '_> {
    /// The game time since it was last asked, or `None` while the game is paused.
    fn lap(&mut self) -> Option<Duration> {
        if self.game.was_paused() {
            return None;
        }
        let now = self.time.elapsed();
        let last = self.last_lap.replace(now).unwrap_or(now);
        // A rollback sets the clock back, and then only the delta is right.
        Some(now.saturating_sub(last).max(self.time.delta()))
    }
}
