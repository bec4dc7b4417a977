#include "cli/model/scripted_model.h"

#include <absl/time/clock.h>
#include <absl/time/time.h>
#include <httplib.h>

#include <mutex>
#include <thread>

#include "cli/model/apis.h"

namespace hookgate {

class ScriptedModel::Server {
 public:
  Server(const Driver& driver, std::vector<Step> steps, std::function<void(size_t)> before_step)
      : driver_(driver), steps_(std::move(steps)), before_step_(std::move(before_step)) {
    http_.set_keep_alive_max_count(1);  // An idle connection would hold up the end.
    http_.Post(".*", [this](const httplib::Request& request, httplib::Response& response) {
      response.status = 404;
      for (const Api& api : AllApis()) {
        if (!request.path.ends_with(api.path_end)) continue;
        response.set_content(Answer(api, Data::parse(request.body)), "text/event-stream");
        response.status = 200;
      }
    });
    port_ = http_.bind_to_any_port("127.0.0.1");
    if (port_ < 0) return;
    thread_ = std::thread([this] { http_.listen_after_bind(); });
    while (!http_.is_running()) std::this_thread::yield();
  }

  ~Server() {
    http_.stop();
    if (thread_.joinable()) thread_.join();
  }

  // Negative if it could not listen.
  int port() const { return port_; }

  std::vector<std::string> Results() {
    const std::lock_guard lock(mutex_);
    return results_;
  }

  std::string Requests() {
    const std::lock_guard lock(mutex_);
    return requests_;
  }

 private:
  // A request that offers no tools asks for a title or a summary, and takes no step.
  std::string Answer(const Api& api, const Data& request) {
    const std::lock_guard lock(mutex_);
    Turn turn{std::to_string(++last_id_), {}, "Done."};
    if (request.value("tools", Data()).empty()) return api.reply(request, turn);
    const std::vector<std::string> results = api.results(request);
    if (requests_.empty()) earlier_results_ = results.size();
    requests_ += Dump(request) + "\n";
    const size_t index = results.size() - std::min(earlier_results_, results.size());
    // A harness may shorten old results, so the first sight of each is kept.
    while (results_.size() < index) results_.push_back(results[earlier_results_ + results_.size()]);
    if (index < steps_.size()) {
      if (before_step_) before_step_(index);
      const Step& step = steps_[index];
      if (step.type == Step::Type::kSay) turn.words = step.subject;
      if (step.type != Step::Type::kSay)
        turn.call = driver_.headless->scripting.use_tool(driver_.shape, step);
    }
    return api.reply(request, turn);
  }

  const Driver& driver_;
  const std::vector<Step> steps_;
  const std::function<void(size_t)> before_step_;
  httplib::Server http_;
  int port_ = 0;
  std::thread thread_;
  std::mutex mutex_;
  int64_t last_id_ = absl::ToUnixNanos(absl::Now());  // A resumed session holds earlier ids.
  size_t earlier_results_ = 0;                        // Those of a session that is resumed.
  std::vector<std::string> results_;
  std::string requests_;
};

Result<std::unique_ptr<ScriptedModel>> ScriptedModel::Start(
    const Driver& driver, std::vector<Step> steps, std::function<void(size_t)> before_step) {
  auto server = std::make_unique<Server>(driver, std::move(steps), std::move(before_step));
  if (server->port() < 0) return Error{"the scripted model cannot listen on 127.0.0.1"};
  return std::unique_ptr<ScriptedModel>(new ScriptedModel(std::move(server)));
}

ScriptedModel::ScriptedModel(std::unique_ptr<Server> server) : server_(std::move(server)) {}

ScriptedModel::~ScriptedModel() = default;

std::string ScriptedModel::url() const {
  return "http://127.0.0.1:" + std::to_string(server_->port());
}

std::vector<std::string> ScriptedModel::Results() const { return server_->Results(); }

std::string ScriptedModel::Requests() const { return server_->Requests(); }

}  // namespace hookgate
