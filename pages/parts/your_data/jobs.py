"""Builds and imports under way, and those that ended since the visitor last looked."""

from pathlib import Path

import streamlit as st

from neurosem_core import NeurosemError
from neurosem_core.exchange.jobs import Job, Request, Status, list_jobs, start_job
from neurosem_core.paths import library_home
from pages.parts.your_data.amounts import duration
from pages.shared.files import Files, clear_files
from pages.shared.library import choose_atlas
from pages.shared.page import friendly_errors
from pages.shared.text import as_html, as_markdown, heading


def start(request: Request, files: Files) -> None:
    """Start the job, and clear the form for the next."""
    with files.by_own_names():
        start_job(_home(), request, files.uploads)
    clear_files()
    st.rerun()


def show_jobs() -> None:
    for job in list_jobs(_home()):
        with st.container(border=True, gap="xsmall"), friendly_errors():
            status = _status(job)
            if status.state == "running":
                _watch(job)
            elif status.state == "done":
                _show_done(job, status)
            else:
                _show_unfinished(job, status)


def _home() -> Path:
    return library_home() / "jobs"


def _status(job: Job) -> Status:
    try:
        return job.status()
    except FileNotFoundError:
        raise NeurosemError(f"The job {job.name} was discarded in another tab.") from None


@st.fragment(run_every=1)
def _watch(job: Job) -> None:
    if not job.folder.exists() or (status := job.status()).state != "running":
        st.rerun()
    with st.container(horizontal=True, wrap=False):
        st.html(heading(f"Making “{job.name}”", "You can close this tab: it goes on without you."))
        if st.button("Cancel", key=f"cancel-{job.name}", icon=":material/stop:"):
            job.cancel()
            st.rerun()
    st.progress(min(max(status.fraction, 0.0), 1.0))
    done = "".join(f"<span>✓ {as_html(stage)}</span>" for stage in status.finished[1:])
    st.html(f'<div class="stages">{done}<b>{as_html(status.stage)} {status.fraction:.0%}</b></div>')


def _show_done(job: Job, status: Status) -> None:
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        st.html(heading(f"“{job.name}” is ready", f"It took {duration(status.seconds)}."))
        if st.button("Explore it", key=f"explore-{job.name}", type="primary"):
            job.discard()
            choose_atlas(job.name)
            st.switch_page("pages/word.py", query_params={"atlas": job.name})
        st.button("Dismiss", key=f"dismiss-{job.name}", on_click=job.discard, type="tertiary")


def _show_unfinished(job: Job, status: Status) -> None:
    failed = status.state == "failed"
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        reading = "" if failed else f"It was at: {status.stage.lower()}. Finished stages are kept."
        st.html(heading(f"“{job.name}” {'failed' if failed else 'was stopped'}", reading))
        resume = st.button("Try again" if failed else "Resume", key=f"resume-{job.name}")
        st.button("Discard", key=f"discard-{job.name}", on_click=job.discard, type="tertiary")
    if failed:
        st.error(as_markdown(status.message), icon=":material/error:")
    if resume:
        job.resume()
        st.rerun()
