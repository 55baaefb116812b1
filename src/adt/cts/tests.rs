use super::organizer::{self, RequestFilter, SearchId};
use super::*;
use crate::recordings::load;

fn entries(request: &TransportRequest) -> Vec<String> {
    request.objects.iter().map(|o| format!("{} {} {} {}", o.pgmid, o.r#type, o.name, o.locked)).collect()
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn recorded_trees_give_requests_tasks_and_objects() {
    let text = load("adt/services/transport-tree-with-targets.xml");
    let [request] = &organizer::parse_tree(&text).unwrap()[..] else { panic!() };
    assert_eq!((&*request.number, &*request.r#type, request.bucket), ("TRLK900438", "K", RequestStatus::Modifiable));
    assert_eq!(request.target, "", "the group's label is no target");
    assert_eq!((&*request.tasks[0].number, &*request.tasks[0].r#type), ("TRLK900439", "Unclassified"));

    let text = load("adt/services/transport-tree-with-objects.xml");
    let [request] = &organizer::parse_tree(&text).unwrap()[..] else { panic!() };
    assert_eq!((&*request.number, request.objects.len()), ("E5D4C3B2A1", 0));
    assert_eq!(entries(request.find("1A2B3C4D5E").unwrap()), ["LIMU TABD FOO true"]);
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn a_recorded_request_is_found_by_its_own_number_or_its_task_s() {
    let text = load("adt/services/transport-get-request.xml");
    let request = parse_request(&text, "E5D4C3B2A1").unwrap().unwrap();
    assert_eq!((&*request.status, &*request.target, request.tasks.len()), ("D", "CTS_TARGET", 1));
    assert!(parse_request(&text, "DEVK900001").unwrap().is_none());

    let text = load("adt/services/transport-get-task.xml");
    let request = parse_request(&text, "1A2B3C4D5E").unwrap().unwrap();
    assert_eq!(request.number, "E5D4C3B2A1");
    assert_eq!(entries(&request.tasks[0]), ["LIMU FUNC TR_REQ_CHECK_OBJECTS_AND_KEYS true"]);
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn recorded_checks_tell_local_from_held_and_open() {
    let text = load("adt/services/transport-check-local.xml");
    let local = check::parse(&text).unwrap();
    assert!(local.is_local && local.held_by.is_none() && local.candidates.is_empty());

    let held = check::parse(&load("adt/services/transport-check-locked.xml")).unwrap();
    let holder = held.held_by.unwrap();
    assert!(!held.is_local && held.candidates.is_empty());
    assert_eq!((holder.number.as_str(), holder.tasks[0].as_str()), ("DEVK900201", "DEVK900202"));

    let open = check::parse(&load("adt/services/transport-check-candidates.xml")).unwrap();
    assert!(!open.is_local && open.held_by.is_none());
    assert_eq!(open.candidates.iter().map(|c| c.number.as_str()).collect::<Vec<_>>(), ["DEVK900101", "DEVK900102"]);
}

#[test]
fn a_refused_or_unknown_check_is_never_local() {
    let refused = "<abap><DATA><RESULT>E</RESULT><MESSAGES><CTS_MESSAGE><TEXT>Not modifiable</TEXT></CTS_MESSAGE></MESSAGES></DATA></abap>";
    assert!(check::parse(refused).unwrap_err().message.ends_with("Not modifiable"));
    assert_eq!(check::parse("<abap><DATA/></abap>").unwrap_err().code, Code::NotSupported);
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn recorded_changes_report_their_outcome() {
    let text = load("adt/services/transport-create-newrequest.xml");
    assert_eq!(change::parse_created(&text).unwrap().as_str(), "E5D4C3B2A1");
    let released = change::parse_report(&load("adt/services/transport-release-released.xml")).unwrap();
    assert!(released.is_released && released.messages.is_empty());
    let refused = change::parse_report(&load("adt/services/transport-release-refused.xml")).unwrap();
    assert!(!refused.is_released);
    assert_eq!(refused.messages, ["Task A4HK906314 is unclassified (it cannot be released)"]);
}

#[test]
fn a_release_without_a_report_is_no_success() {
    assert!(!change::parse_report("<root/>").unwrap().is_released);
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn recorded_saved_searches_name_their_id_and_user() {
    let text = load("adt/services/transport-search-configurations.xml");
    let searches = organizer::parse_searches(&text).unwrap();
    assert_eq!(searches.len(), 2);
    assert!(searches[0].uri().ends_with("/configurations/1A2263E0A4E31FE1A4D49AA2214E3650"));
    let text = load("adt/services/transport-search-configuration-created.xml");
    assert_eq!(organizer::parse_user(&text).unwrap(), "DEVELOPER");
}

#[test]
fn a_saved_search_s_uri_is_rebuilt_from_its_id() {
    assert_eq!(
        SearchId::from_uri("/x/configurations?sap-client=001/AB12").unwrap(),
        SearchId::from_uri("AB12").unwrap()
    );
    assert!(SearchId::from_uri("/x/..").is_err());
}

#[test]
fn a_user_s_name_stays_text_in_the_query() {
    let day = jiff::civil::date(2026, 1, 2);
    let filter = RequestFilter {
        user: "O'NEIL".into(),
        request_type: "K".into(),
        request_status: "R".into(),
        targets: true,
        released_from: day,
        released_to: day,
    };
    let condition = tables::condition(&filter).unwrap();
    assert!(condition.contains("as4user = 'O''NEIL' OR") && condition.contains("BETWEEN '20260102' AND '20260102'"));
    assert!(!condition.contains("'D'"));
}
