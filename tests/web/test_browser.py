"""`relstore serve`, used through headless Chromium."""

import shutil
import socket
import subprocess
import sys

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support import expected_conditions
from selenium.webdriver.support.wait import WebDriverWait

from relstore import RelstoreError


@pytest.fixture
def address(garden):
    with subprocess.Popen([sys.executable, "-m", "relstore", "serve", "--port", "0"], stdout=subprocess.PIPE) as server:
        yield server.stdout.readline().decode().split()[-1]
        server.terminate()


@pytest.fixture
def browser():
    if not (driver := shutil.which("chromedriver")):
        pytest.skip("needs Chromium: apt install chromium chromium-driver")
    options = webdriver.ChromeOptions()
    for argument in ("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--window-size=1200,900"):
        options.add_argument(argument)
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as opened:
        opened.implicitly_wait(60)
        yield opened


def test_a_reader_searches_reads_a_paper_and_marks_a_relation_as_wrong(browser, address, garden):
    browser.get(address)
    browser.find_element(By.NAME, "q").send_keys("neem\n")
    browser.find_element(By.CSS_SELECTOR, ".chips.first a").click()
    browser.find_element(By.LINK_TEXT, "Notes from plot farther").click()
    assert browser.find_element(By.CSS_SELECTOR, ".annotated svg text").text == "reduces"
    arc = browser.find_element(By.CSS_SELECTOR, ".annotated path").rect
    head, tail = (element.rect for element in browser.find_elements(By.CSS_SELECTOR, ".annotated .related"))
    assert head["x"] < arc["x"] < head["x"] + head["width"] < tail["x"] < arc["x"] + arc["width"]

    (button := browser.find_element(By.CSS_SELECTOR, ".wrong button")).click()
    WebDriverWait(browser, 60).until(expected_conditions.staleness_of(button))
    assert browser.find_element(By.TAG_NAME, "h2").text == "0 relations"
    assert garden.summarize("neem oil")["claims"] == []
    assert browser.get_log("browser") == []  # nothing was refused by the content policy, or failed to load


def test_a_busy_port_gets_a_message(garden, command):
    with socket.create_server(("127.0.0.1", 0)) as busy, pytest.raises(RelstoreError, match="another --port"):
        command("serve", "--port", busy.getsockname()[1])
