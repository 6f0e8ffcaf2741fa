#include "analysis/waits/explanation_json.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "analysis/stored_format.hpp"
#include "analysis/waits/wording.hpp"

namespace yarnsim {
namespace {

constexpr std::size_t holders_in_json = 20;

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

/// All null without a spell.
void add_cause_and_setting(Json& object, const StoredSpell* spell) {
  const SettingInForce setting = spell != nullptr ? spell->setting : SettingInForce{};
  object["cause"] = spell != nullptr ? Json(name_of(spell->cause)) : Json();
  object["setting"] = text_or_null(setting.key);
  object["value"] = text_or_null(setting.value);
  object["file"] = text_or_null(setting.origin.file);
  object["line"] = setting.origin.line > 0 ? Json(setting.origin.line) : Json();
  object["resource"] = spell != nullptr ? text_or_null(spell->resource) : Json();
  object["text"] = spell != nullptr ? Json(describe(*spell)) : Json();
}

Json with_profile(Json object, const WaitProfile& profile) {
  add_cause_and_setting(object, profile.chief());
  object["wait_ms"] = profile.times.total().count();
  Json& causes = object["causes"] = Json::object();
  for (const Cause cause : profile.causes()) {
    causes[std::string(name_of(cause))] = profile.times[cause].count();
  }
  return object;
}

Json profiles_json(const std::vector<WaitProfile>& profiles, const char* kind) {
  Json list = Json::array();
  for (const WaitProfile& profile : profiles) {
    list.push_back(with_profile({{kind, profile.name}}, profile));
  }
  return list;
}

Json holders_json(const std::vector<Holder>& holders, const char* kind, const std::string& resource) {
  Json list = Json::array();
  for (const Holder& holder : std::span(holders).first(std::min(holders.size(), holders_in_json))) {
    list.push_back(
        {{kind, holder.name}, {"resource", resource}, {"amount", json_number(std::round(holder.amount * 100) / 100)}});
  }
  return list;
}

Json with_spell(Json object, const ExplainedSpell& explained) {
  const auto& [spell, holders] = explained;
  add_cause_and_setting(object, &spell);
  object["from_ms"] = spell.from.count();
  object["to_ms"] = spell.to.count();
  object["wait_ms"] = spell.wait.count();
  object["waiting_for"] = spell.for_master ? "master" : "tasks";
  object["limiting_queue"] = text_or_null(spell.limiting_queue);
  object["partition"] = spell.partition;
  object["held"] = spell.amounts ? Json(spell.amounts->held) : Json();
  object["needed"] = spell.amounts ? Json(spell.amounts->needed) : Json();
  object["allowed"] = spell.amounts ? Json(spell.amounts->allowed) : Json();
  object["holding_jobs"] = holders_json(holders.jobs, "job", holders.resource);
  object["holding_queues"] = holders_json(holders.queues, "queue", holders.resource);
  return object;
}

}  // namespace

Json explanation_json(const RunExplanation& run) {
  Json document = with_profile({{"format", stored_format}}, run.all);
  document["queues"] = profiles_json(run.queues, "queue");
  document["worst_jobs"] = profiles_json(run.worst_jobs, "job");
  document["idle"] = Json::object();
  for (const auto& [cause, resource, share] : run.idle) {
    document["idle"][cause][resource] = json_number(share);
  }
  document["stalled"] = Json::array();
  for (const auto& [first, jobs] : run.standstills) {
    document["stalled"].push_back(
        with_spell({{"job", first.spell.job}, {"queue", first.spell.queue}, {"jobs", jobs}}, first));
  }
  return document;
}

Json explanation_json(const JobExplanation& job) {
  Json document = with_profile({{"format", stored_format},
                                {"job", job.profile.name},
                                {"queue", text_or_null(job.facts.queue)},
                                {"user", job.facts.user},
                                {"state", job.facts.state},
                                {"note", text_or_null(job.facts.note)}},
                               job.profile);
  document["timeline"] = Json::array();
  for (const ExplainedSpell& spell : job.timeline) {
    document["timeline"].push_back(with_spell(Json::object(), spell));
  }
  return document;
}

}  // namespace yarnsim
